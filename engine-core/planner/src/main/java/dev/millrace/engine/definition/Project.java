package dev.millrace.engine.definition;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.definition.ProjectKeys.EnvironmentKeys;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Invalid;
import dev.millrace.engine.settings.SecretSource;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import dev.millrace.engine.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@code millrace.yaml}: the environments and schedules for the files in and below its folder.
 */
public final class Project {
  public static final String FILE_NAME = "millrace.yaml";

  static final String ENVIRONMENT_NAME = "[A-Za-z0-9][A-Za-z0-9_-]{0,63}";

  private static final String VERSION = "1";
  private static final Set<String> OWN_KEYS =
      Set.of("version", "environments", "default", "schedules");

  private final Path file;
  private final Map<String, EnvironmentKeys> environments = new LinkedHashMap<>();
  private @Nullable String defaultEnvironment;
  private @Nullable Node schedules;

  private Project(Path file) {
    this.file = file;
  }

  /**
   * Returns the nearest project at or above a file or folder.
   *
   * @throws RefusedException if its file has mistakes, or a stranger could have written it
   */
  public static Optional<Project> find(Path fileOrFolder) {
    Path start = nearestExisting(fileOrFolder);
    for (Path folder : foldersAround(start)) {
      Path file = folder.resolve(FILE_NAME);
      if (Files.isRegularFile(file)) {
        Problems problems = new Problems();
        Node root = YamlReader.read(file, problems);
        if (describesProject(root)) {
          ProjectOwnership.check(file, start);
          return Optional.of(read(file, root, problems));
        }
      }
    }
    return Optional.empty();
  }

  /** Throws RefusedException if a file would have environments, but for the ending {@code .yml}. */
  public static void refuseMisnamed(Path fileOrFolder) {
    for (Path folder : foldersAround(nearestExisting(fileOrFolder))) {
      Path file = folder.resolve("millrace.yml");
      if (Files.isRegularFile(file) && hasEnvironments(file)) {
        throw new RefusedException(
            new Place(file.toString(), 0),
            "an environment is picked, but a project's file counts only as %s; rename this one"
                .formatted(FILE_NAME));
      }
    }
  }

  private static boolean hasEnvironments(Path file) {
    try {
      return YamlReader.read(file, new Problems()) instanceof Node.Mapping root
          && root.get("environments") instanceof Node.Mapping
          && describesProject(root);
    } catch (RefusedException unreadable) {
      return false;
    }
  }

  private static Path nearestExisting(Path path) {
    Path start = path.toAbsolutePath();
    while (!Files.exists(start) && start.getParent() != null) {
      start = start.getParent();
    }
    return start;
  }

  /**
   * Returns where to look, in order. A linked folder belongs to the project that it is really in,
   * or else to that of the link. A linked file belongs to that of the link, or else of its target.
   */
  private static Set<Path> foldersAround(Path start) {
    Path folder = Files.isDirectory(start) ? start : Document.folderOf(start);
    Set<Path> folders = new LinkedHashSet<>();
    addUpwards(real(folder), folders);
    addUpwards(folder.normalize(), folders);
    if (!start.equals(folder) && Files.isSymbolicLink(start)) {
      addUpwards(Document.folderOf(real(start)), folders);
    }
    return folders;
  }

  private static void addUpwards(Path nearest, Set<Path> folders) {
    for (Path folder = nearest; folder != null; folder = folder.getParent()) {
      folders.add(folder);
    }
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path.normalize();
    }
  }

  /** Returns whether a file is a project's, and no other kind that happens to have the name. */
  public static boolean isProjectFile(Path file) {
    return file.endsWith(FILE_NAME)
        && Files.isRegularFile(file)
        && describesProject(YamlReader.read(file, new Problems()));
  }

  /** A file of parameters has only single values, and one of connections only maps with a url. */
  private static boolean describesProject(Node root) {
    if (!(root instanceof Node.Mapping keys) || keys.entries().isEmpty()) {
      return true;
    } else if (keys.get("transforms") != null
        || keys.get("actions") != null
        || keys.get("tests") != null) {
      return false;
    }
    for (Node.Entry entry : keys.entries().values()) {
      if (OWN_KEYS.contains(entry.key().text())
          || (entry.value() instanceof Node.Mapping map && map.get("url") == null)) {
        return true;
      }
    }
    return false;
  }

  /** Reads a project file that has been found before. */
  static Project read(Path file) {
    Problems problems = new Problems();
    return read(file, YamlReader.read(file, problems), problems);
  }

  private static Project read(Path file, Node root, Problems problems) {
    Project project = new Project(file);
    Binder binder = project.binder(problems);
    try {
      Node.Mapping top = binder.mapping(root, "a project file");
      if (top.get("version") instanceof Node.Scalar version && !version.text().equals(VERSION)) {
        throw binder.report(
            version, "this release of Millrace reads only version " + VERSION + " of this file");
      }
      project.take(binder.keys(top, ProjectKeys.class), top, binder);
    } catch (Invalid reported) {
      // It is refused below.
    }
    problems.refuseIfAny();
    return project;
  }

  private void take(ProjectKeys keys, Node.Mapping top, Binder binder) throws Invalid {
    schedules = keys.schedules();
    defaultEnvironment = keys.default_();
    Map<String, Node.Entry> written =
        binder
            .mapping(Node.Mapping.orEmpty(keys.environments(), top.place()), "environments")
            .entries();
    for (Node.Entry entry : written.values()) {
      checkName(entry.key(), binder);
      try {
        Binder about = binder.about(entry.key().text());
        EnvironmentKeys environment =
            about.keys(about.mapping(entry, "an environment"), EnvironmentKeys.class);
        environments.put(entry.key().text(), environment);
        checkValues(environment, entry.key().place(), about);
      } catch (Invalid reported) {
        // The others may have mistakes too.
      }
    }
    if (defaultEnvironment != null && !written.containsKey(defaultEnvironment)) {
      binder.report(top.placeOf("default"), noSuchEnvironment(defaultEnvironment));
    }
  }

  /** Nothing is filled in, since what one environment needs may be on another machine. */
  private static void checkValues(EnvironmentKeys keys, Place place, Binder binder) throws Invalid {
    Map<String, Node.Entry> parameters =
        binder.mapping(Node.Mapping.orEmpty(keys.parameters(), place), "parameters").entries();
    for (Node.Entry parameter : parameters.values()) {
      checkParameterName(parameter.key(), binder);
      if (!parameter.value().asList().stream().allMatch(Node.Scalar.class::isInstance)) {
        binder.report(
            parameter.key(),
            "the parameter %s takes one value or a list of them; what comes from a variable, a file or a command goes under secrets"
                .formatted(parameter.key().text()));
      }
    }
    Node secrets = Node.Mapping.orEmpty(keys.secrets(), place);
    for (Node.Entry secret : binder.mapping(secrets, "secrets").entries().values()) {
      checkParameterName(secret.key(), binder);
      SecretSource.check(secret, binder);
      if (parameters.containsKey(secret.key().text())) {
        binder.report(
            secret.key(), secret.key().text() + " is under both parameters and secrets; keep one");
      }
    }
    for (Node item : Node.Mapping.orEmpty(keys.connections(), place).asList()) {
      if (item instanceof Node.Mapping named) {
        for (Node.Entry connection : named.entries().values()) {
          if (!(connection.value() instanceof Node.Mapping)) {
            binder.report(connection.key(), "a connection is a map, such as {url: ...}");
          }
        }
      }
    }
  }

  private static void checkParameterName(Node.Scalar name, Binder binder) {
    try {
      Argument.checkName(name.text());
    } catch (Refusal refusal) {
      binder.report(refusal, name);
    }
  }

  /**
   * Returns the environment of some name or, for null, the default one if there is any.
   *
   * @throws RefusedException if it has none of that name
   */
  public @Nullable String pick(@Nullable String name) {
    if (name != null && !environments.containsKey(name)) {
      throw new RefusedException(new Place(file.toString(), 0), noSuchEnvironment(name));
    }
    return name == null ? defaultEnvironment : name;
  }

  /** The name goes into those of state files, also where case tells no two files apart. */
  private void checkName(Node.Scalar name, Binder binder) {
    if (!name.text().matches(ENVIRONMENT_NAME)) {
      binder.report(
          name,
          name.describe()
              + " cannot name an environment; use up to 64 of A to Z, a to z, digits, _ and -");
    }
    for (String other : environments.keySet()) {
      if (other.equalsIgnoreCase(name.text())) {
        binder.report(
            name,
            "the environments %s and %s differ only in case; rename one"
                .formatted(other, name.text()));
      }
    }
  }

  /** Returns the message for a name that is no environment's. */
  public String noSuchEnvironment(String name) {
    return "there is no environment %s; %s"
        .formatted(
            Failure.quote(name),
            environments.isEmpty()
                ? "the project has none"
                : "the project has " + String.join(", ", environments.keySet()));
  }

  /** Returns the absolute path of its {@code millrace.yaml}. */
  public Path file() {
    return file;
  }

  public Path folder() {
    return Document.folderOf(file);
  }

  /** Returns their names, in the file's order. */
  public Set<String> environments() {
    return Collections.unmodifiableSet(environments.keySet());
  }

  EnvironmentKeys environment(String name) {
    return requireNonNull(environments.get(name));
  }

  /** Tells which names any of its environments has under {@code secrets}. */
  void noteSecrets(Secrets secrets) {
    for (EnvironmentKeys keys : environments.values()) {
      if (keys.secrets() instanceof Node.Mapping named) {
        named.entries().keySet().forEach(name -> secrets.expect("password", "${" + name + "}"));
      }
    }
  }

  public Optional<String> defaultEnvironment() {
    return Optional.ofNullable(defaultEnvironment);
  }

  /** Returns what stands under that key. */
  public @Nullable Node schedules() {
    return schedules;
  }

  /** Returns a binder for its file. It has no parameters, and paths start at its folder. */
  public Binder binder(Problems problems) {
    return Binder.forFolder(folder(), new Secrets(), problems);
  }
}
