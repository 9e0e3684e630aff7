package dev.millrace.hop.project;

import dev.millrace.hop.file.JsonFile;
import dev.millrace.hop.file.Options;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A Hop project. */
public final class Project {
  /** The variable that names its folder. */
  public static final String HOME = "PROJECT_HOME";

  /** The variable that lists the folders of its metadata, with commas, its parents' first. */
  public static final String METADATA = "HOP_METADATA_FOLDER";

  /** The variable that names the folder of its data sets. */
  public static final String DATA_SETS = "HOP_DATASETS_FOLDER";

  /** The variable that names the folder from which its tests name their pipelines. */
  public static final String TESTS = "HOP_UNIT_TESTS_FOLDER";

  /** The usual name of its configuration. */
  public static final String CONFIGURATION = "project-config.json";

  private final Path home;
  private final Options configuration;

  /** Reads one. Like Hop, it needs no configuration file. */
  public Project(Path home, String configuration) {
    this.home = home;
    Path file = home.resolve(configuration);
    this.configuration = Files.exists(file) ? JsonFile.read(file) : Options.none();
  }

  /** Returns the nearest project at or above a file. */
  public static Optional<Project> nearest(Path file) {
    return Stream.iterate(
            file.toAbsolutePath().normalize().getParent(), Objects::nonNull, Path::getParent)
        .filter(folder -> Files.isRegularFile(folder.resolve(CONFIGURATION)))
        .findFirst()
        .map(home -> new Project(home, CONFIGURATION));
  }

  /** Returns the variables of the nearest project, if there is one. */
  static Map<String, String> around(Path file) {
    Map<String, String> variables = new LinkedHashMap<>();
    nearest(file).ifPresent(project -> project.define(variables, false, List.of()));
    return variables;
  }

  /** Returns a list of names and values, as Hop's JSON files have them. */
  public static Map<String, String> variablesIn(List<Options> list) {
    Map<String, String> variables = new LinkedHashMap<>();
    list.forEach(variable -> variables.put(variable.text("name"), variable.text("value")));
    variables.remove("");
    return variables;
  }

  /** Returns the name of its parent, or empty text. */
  public String parent() {
    return configuration.text("parentProjectName");
  }

  /**
   * Adds its variables, whose values may use each other.
   *
   * @param hasParent whether those of its parent have just been added
   * @param environment each adds an environment's variables, which yield to the project's own
   */
  public void define(Map<String, String> variables, boolean hasParent, List<Runnable> environment) {
    variables.put(HOME, home.toString());
    environment.forEach(Runnable::run);
    // Folders are settled now, since a child project gives PROJECT_HOME another value.
    Variables now = Variables.of(variables);
    String metadata =
        now.peek(configuration.text("metadataBaseFolder", "${PROJECT_HOME}/metadata"));
    variables.put(METADATA, hasParent ? variables.get(METADATA) + "," + metadata : metadata);
    variables.put(TESTS, now.peek(configuration.text("unitTestsBasePath", "${PROJECT_HOME}")));
    variables.put(
        DATA_SETS, now.peek(configuration.text("dataSetsCsvFolder", "${PROJECT_HOME}/datasets")));
    variables.putAll(variablesIn(configuration.all("config/variables")));
  }
}
