package dev.millrace.hop.projects.run;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.JsonFile;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Project;
import dev.millrace.hop.project.Variables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Hop's {@code hop-config.json}. It gathers a run's variables in a map, in the order of Hop. */
final class Configuration {
  static final String FOLDER = "HOP_CONFIG_FOLDER";

  private final Map<String, String> values;
  private final Variables variables;
  private final Path folder;
  private final Path file;
  private final Options projects;

  /** Reads it, if it is there, and adds its own variables. */
  Configuration(Map<String, String> values) {
    this.values = values;
    variables = Variables.of(values);
    folder = Path.of(values.getOrDefault(FOLDER, "config")).toAbsolutePath().normalize();
    file = folder.resolve("hop-config.json");
    Options root = Files.exists(file) ? JsonFile.read(file) : Options.none();
    projects = root.child("projectsConfig");
    values.putAll(Project.variablesIn(root.all("variables")));
    values.put(FOLDER, folder.toString());
  }

  /**
   * Adds the variables of a project and an environment. Either name may be empty, for the default.
   *
   * @return whether there is a project
   */
  boolean enter(String projectName, String environmentName) {
    String environment =
        environmentName.isEmpty() ? projects.text("defaultEnvironment") : environmentName;
    String project = projectName.isEmpty() ? projects.text("defaultProject") : projectName;
    if (environment.isEmpty() && projects.flag("environmentMandatory")) {
      throw new Refusal(file + " demands an environment; give one with -e");
    }
    List<Runnable> files = new ArrayList<>();
    if (!environment.isEmpty()) {
      Options entry =
          entry("lifecycleEnvironments", "name", environment::equals)
              .orElseThrow(() -> unknown("environment", environment, "lifecycleEnvironments/name"));
      project = entry.text("projectName");
      entry.all("configurationFiles").forEach(each -> files.add(() -> addFile(each.text())));
    } else if (project.isEmpty()) {
      if (projects.flag("projectMandatory")) {
        throw new Refusal(file + " demands a project; give one with -j");
      }
      return false;
    }
    enter(project, environment, files, new HashSet<>());
    return true;
  }

  /** Adds the variables of the project around a file or, failing that, names Hop's own metadata. */
  void enterAround(Path subject) {
    Project.nearest(subject)
        .ifPresentOrElse(
            project -> define(project, "", "", List.of(), new HashSet<>()),
            () -> values.putIfAbsent(Project.METADATA, folder.resolve("metadata").toString()));
  }

  private Path enter(String name, String environment, List<Runnable> files, Set<String> children) {
    Options entry =
        projectEntry(name)
            .orElseThrow(() -> unknown("project", name, "projectConfigurations/projectName"));
    String ownName = entry.text("projectName");
    if (!children.add(ownName)) {
      throw new Refusal("the project " + Failure.quote(ownName) + " is among its own parents");
    }
    Path home = pathOf(entry.text("projectHome"));
    if (!Files.isDirectory(home)) {
      throw new Refusal(
          "the project %s has no folder %s; correct its projectHome in %s"
              .formatted(Failure.quote(ownName), home, file));
    }
    Project project =
        new Project(home, variables.peek(entry.text("configFilename", Project.CONFIGURATION)));
    define(project, ownName, environment, files, children);
    return home;
  }

  private void define(
      Project project,
      String name,
      String environment,
      List<Runnable> files,
      Set<String> children) {
    String parent = variables.peek(project.parent());
    // New projects name the parent "default", which Hop passes over where there is none.
    boolean hasParent = projectEntry(parent).isPresent();
    String parentHome = hasParent ? enter(parent, "", List.of(), children).toString() : "";
    values.put("PARENT_PROJECT_NAME", hasParent ? parent : "");
    values.put("PARENT_PROJECT_HOME", parentHome);
    values.put("HOP_PROJECT_NAME", name);
    values.put("HOP_ENVIRONMENT_NAME", environment);
    project.define(values, hasParent, files);
  }

  private void addFile(String name) {
    Path path = pathOf(name);
    if (Files.exists(path)) {
      values.putAll(Project.variablesIn(JsonFile.read(path).all("variables")));
    } else {
      System.err.println(
          "millrace: the environment's file " + path + " is missing, and sets no variable");
    }
  }

  /** Hop's launcher works in Hop's own folder, which is where its config folder usually is. */
  private Path pathOf(String text) {
    Path path = variables.peekPath(text);
    Path besideFolder = folder.resolveSibling(path);
    return (Files.exists(besideFolder) ? besideFolder : path).toAbsolutePath().normalize();
  }

  private Optional<Options> projectEntry(String name) {
    return entry("projectConfigurations", "projectName", name::equalsIgnoreCase);
  }

  private Optional<Options> entry(String list, String key, Predicate<String> wanted) {
    return projects.all(list).stream().filter(each -> wanted.test(each.text(key))).findFirst();
  }

  private Refusal unknown(String kind, String name, String namesAt) {
    List<String> known = projects.all(namesAt).stream().map(Options::text).toList();
    return new Refusal(
        "there is no %s %s: %s"
            .formatted(
                kind,
                Failure.quote(name),
                Files.exists(file)
                    ? file + " does not list it; " + Refusal.suggest(name, known)
                    : file + " is missing; set " + FOLDER + " to Hop's config folder"));
  }
}
