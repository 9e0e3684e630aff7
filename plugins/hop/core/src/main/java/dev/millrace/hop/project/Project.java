package dev.millrace.hop.project;

import dev.millrace.hop.file.JsonFile;
import dev.millrace.hop.file.Options;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The Hop project that a file is in. */
public final class Project {
  /** The variable that names its folder. */
  public static final String HOME = "PROJECT_HOME";

  private static final String CONFIGURATION = "project-config.json";

  private Project() {}

  /** Returns the variables of the nearest project at or above a file, if there is one. */
  static Map<String, String> around(Path file) {
    for (Path folder = file.toAbsolutePath().normalize().getParent();
        folder != null;
        folder = folder.getParent()) {
      if (Files.isRegularFile(folder.resolve(CONFIGURATION))) {
        return variablesOf(folder, folder.resolve(CONFIGURATION));
      }
    }
    return Map.of();
  }

  /** Returns the variables that a project defines. Their values may use each other. */
  public static Map<String, String> variablesOf(Path home, Path configuration) {
    Options project = JsonFile.read(configuration);
    Map<String, String> variables = new LinkedHashMap<>();
    variables.put(HOME, home.toString());
    variables.put(
        "HOP_METADATA_FOLDER", project.text("metadataBaseFolder", "${PROJECT_HOME}/metadata"));
    variables.put("HOP_UNIT_TESTS_FOLDER", project.text("unitTestsBasePath", "${PROJECT_HOME}"));
    variables.put(
        "HOP_DATASETS_FOLDER", project.text("dataSetsCsvFolder", "${PROJECT_HOME}/datasets"));
    project
        .all("config/variables")
        .forEach(variable -> variables.put(variable.text("name"), variable.text("value")));
    return variables;
  }
}
