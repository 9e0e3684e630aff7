package dev.millrace.engine.definition;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.ListValue;
import dev.millrace.api.settings.Secret;
import dev.millrace.engine.definition.ProjectKeys.EnvironmentKeys;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.settings.ServerGate;
import dev.millrace.engine.settings.SharedValues;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What all the files of a run have in common: the project of the outermost, and the environment
 * that was picked from it. A run with neither has one of these too.
 */
public final class Environment {
  /**
   * All that another process needs to be in the same environment. It is plain data.
   *
   * @param given what the command line gave
   * @param secrets those that have been fetched
   */
  public record Portable(
      @Nullable Path project,
      @Nullable String name,
      Map<String, Argument> given,
      Map<String, Secret> secrets) {}

  private static final String UNUSABLE = "the run's environment cannot be used";

  final @Nullable Project project;
  private final @Nullable String name;
  private final Secrets secrets;
  private final SharedValues values;

  /** The parameters that the environment, or the connections of any file so far, are made from. */
  private final Set<String> used = ConcurrentHashMap.newKeySet();

  private final Map<String, String> tokens = new ConcurrentHashMap<>();

  private boolean unusable;

  /** Takes one of a project's environments, or none. */
  public Environment(
      @Nullable Project project,
      @Nullable String name,
      Map<String, Argument> given,
      Secrets secrets) {
    this.project = project;
    this.name = name;
    this.secrets = secrets;
    values = new SharedValues(given, project == null ? Path.of("") : project.folder(), secrets);
    if (project != null && secrets.isCautious()) {
      project.noteSecrets(secrets);
    }
    if (project != null && name != null) {
      EnvironmentKeys keys = project.environment(name);
      for (Node.Entry parameter : entriesOf(keys.parameters())) {
        values.addParameter(parameter);
        noteUsedBy(parameter.value());
      }
      for (Node.Entry secret : entriesOf(keys.secrets())) {
        values.addSecret(secret);
        noteUsedBy(secret.value());
      }
    } else if (project != null && !project.environments().isEmpty()) {
      values.missing(project.environments());
    }
  }

  private static Collection<Node.Entry> entriesOf(@Nullable Node node) {
    return node instanceof Node.Mapping map ? map.entries().values() : Set.of();
  }

  /**
   * Returns one in place of an environment that cannot be had. No default, connection or kept value
   * holds in it, since any might be the wrong one.
   */
  public static Environment unusable(Map<String, Argument> given, Secrets secrets) {
    Environment environment = new Environment(null, null, given, secrets);
    environment.unusable = true;
    environment.values.refuseAll(UNUSABLE);
    return environment;
  }

  /** Returns that of another process, or throws RefusedException if it has gone. */
  public static Environment of(Portable other, Secrets secrets) {
    Project project = other.project() == null ? null : Project.read(other.project());
    String name = project == null || other.name() == null ? null : project.pick(other.name());
    Environment environment = new Environment(project, name, other.given(), secrets);
    other.secrets().forEach(environment.values::addFetched);
    return environment;
  }

  public Portable portable() {
    return new Portable(
        project == null ? null : project.file(), name, values.given(), values.fetched());
  }

  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  /** Returns, by position, a hash of the tokens with which the run has loaded from it so far. */
  public Map<String, String> tokensByPosition() {
    return tokens;
  }

  /** See {@link SharedValues#runNoCommands}. */
  public void runNoCommands() {
    values.runNoCommands();
  }

  /** See {@link SharedValues#guardServers}. */
  public void guardServers(ServerGate gate) {
    values.guardServers(gate);
  }

  /** Returns whether it has a parameter or a secret of some name. */
  public boolean defines(String parameter) {
    return values.defines(parameter);
  }

  /** Returns whether the command line gives a parameter its value in every file of the run. */
  public boolean isReplaced(String parameter) {
    return values.isReplaced(parameter);
  }

  /** Starts to read a file, and adds what its parser found wrong to some problems. */
  Binder binder(Document document, Problems problems) {
    problems.addAll(document.flaws());
    Binder binder = Binder.forFolder(document.folder(), secrets, problems);
    // A translation has been made from its parameters already.
    binder.parameters().share(values, !document.translated());
    return binder;
  }

  /**
   * Returns the arguments of another tool's file, with this environment's values for the rest of
   * its parameters.
   *
   * @throws RefusedException if one cannot be had
   */
  public Map<String, Argument> complete(
      Map<String, Argument> arguments, Set<String> parameters, Path file) {
    Map<String, Argument> all = new LinkedHashMap<>(arguments);
    try {
      for (String parameter : parameters) {
        if (!all.containsKey(parameter) && defines(parameter)) {
          Argument value = values.get(parameter);
          if (ListValue.isList(value)) {
            throw new Refusal(parameter + " is a list, which only Millrace's own files take");
          }
          all.put(parameter, value);
        }
      }
    } catch (Refusal e) {
      throw new RefusedException(new Place(file.toString(), 0), String.valueOf(e.getMessage()));
    }
    return all;
  }

  /** Returns what stands under its key {@code connections}. */
  @Nullable Node connections() {
    return name == null ? null : requireNonNull(project).environment(name).connections();
  }

  public boolean isUsable() {
    return !unusable;
  }

  /** Throws a {@link Refusal} if what depends on the environment cannot be known. */
  void checkUsable() {
    if (unusable) {
      throw new Refusal(UNUSABLE);
    }
  }

  void noteUsedBy(Node written) {
    written.scalars().forEach(scalar -> used.addAll(Secrets.namesIn(scalar.text())));
  }

  /** Reports each value that a file was given, and that nothing read so far has a use for. */
  public void checkGiven(Document document, Parameters parameters, Problems problems) {
    Node declared = document.root().get("parameters");
    for (String given : parameters.undeclared()) {
      if (!defines(given) && !used.contains(given)) {
        problems.add(
            (declared == null || declared.isNull() ? document.root() : declared).place(),
            "a value was given for the parameter \"%s\", which the file does not declare; %s"
                .formatted(given, Refusal.suggest(given, document.parameters())));
      }
    }
  }
}
