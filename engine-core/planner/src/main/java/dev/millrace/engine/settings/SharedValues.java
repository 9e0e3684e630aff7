package dev.millrace.engine.settings;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.ListValue;
import dev.millrace.api.settings.Origin;
import dev.millrace.api.settings.Secret;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problem;
import dev.millrace.engine.yaml.Problems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values that are there for every file of a run: an environment's parameters and secrets, and
 * what the command line gives. Each is worked out when it is first asked for, and only once.
 */
public final class SharedValues {
  private final Map<String, Argument> given;
  private final Secrets secrets;
  private final Path folder;
  private final Map<String, Node.Entry> parameters = new HashMap<>();
  private final Map<String, Node.Entry> sources = new HashMap<>();
  private final Map<String, Secret> fetched = new HashMap<>();
  private final Map<String, Argument> values = new HashMap<>();
  private final Map<String, String> failures = new HashMap<>();
  private final Set<String> underWay = new HashSet<>();
  private boolean forEditor;
  private @Nullable String objection;

  /** Null unless the files are only looked at, by an editor. */
  @Nullable ServerGate gate;

  /** What to add to the advice for a required parameter. */
  String otherwise = "";

  /**
   * Starts with what the command line gives.
   *
   * @param folder where the environment's relative paths start
   */
  public SharedValues(Map<String, Argument> given, Path folder, Secrets secrets) {
    this.given = Map.copyOf(given);
    this.folder = folder;
    this.secrets = secrets;
  }

  public void addParameter(Node.Entry parameter) {
    parameters.put(parameter.key().text(), parameter);
    secrets.sources().offer(parameter.key().text(), parameter.value());
  }

  /** What can be seen without fetching is masked at once, since a program may print it. */
  public void addSecret(Node.Entry secret) {
    String name = secret.key().text();
    sources.put(name, secret);
    Argument replaced = given.get(name);
    secrets.addNamed(name, replaced == null ? null : replaced.text());
    if (secret.value() instanceof Node.Mapping keys
        && keys.get("env") instanceof Node.Scalar variable) {
      secrets.addNamed(name, secrets.variable(variable.text()));
    }
  }

  /** Takes a secret that another process of the run has fetched. */
  public synchronized void addFetched(String name, Secret value) {
    fetched.put(name, value);
    secrets.addNamed(name, value.reveal());
  }

  public synchronized Map<String, Secret> fetched() {
    return Map.copyOf(fetched);
  }

  public Map<String, Argument> given() {
    return given;
  }

  /**
   * From now on, a secret that a command would print is a value that is not known yet. So is one
   * that the user must give, since an editor asks for it.
   */
  public void runNoCommands() {
    forEditor = true;
  }

  boolean isForEditor() {
    return forEditor;
  }

  /** From now on, planning reaches only the servers that a gate admits. */
  public void guardServers(ServerGate with) {
    gate = with;
  }

  /** Notes that the run picks none of its project's environments, which may be an oversight. */
  public void missing(Set<String> environments) {
    otherwise = ", or add --env " + String.join(" or --env ", environments);
  }

  /** Makes every parameter fail, since the environment that might set it cannot be read. */
  public void refuseAll(String reason) {
    objection = reason;
  }

  /** Returns whether the environment has a parameter or a secret of some name. */
  public boolean defines(String name) {
    return objection != null || parameters.containsKey(name) || sources.containsKey(name);
  }

  /** Returns whether the command line replaces a value of the environment. */
  public boolean isReplaced(String name) {
    return given.containsKey(name) && defines(name);
  }

  /** Returns what the environment has written for a parameter, if that is what counts. */
  @Nullable Node written(String name) {
    Node.Entry parameter = given.containsKey(name) ? null : parameters.get(name);
    return parameter == null ? null : parameter.value();
  }

  /** Returns whether the environment or the command line has a value. */
  boolean offers(String name) {
    return defines(name) || given.containsKey(name);
  }

  boolean definesList(String name) {
    Node.Entry parameter = parameters.get(name);
    return parameter != null && parameter.value() instanceof Node.Sequence;
  }

  /**
   * Returns a value that it {@link #offers}. The command line's wins.
   *
   * @throws Refusal if it cannot be had
   */
  public synchronized Argument get(String name) {
    Argument value = given.get(name);
    if (value != null) {
      return definesList(name) ? ListValue.forList(value) : value;
    } else if (!values.containsKey(name) && !failures.containsKey(name)) {
      if (!underWay.add(name)) {
        throw new Refusal(name + " is made from itself");
      }
      try {
        workOut(name);
      } finally {
        underWay.remove(name);
      }
    }
    value = values.get(name);
    if (value == null) {
      throw new Refusal(String.valueOf(failures.get(name)));
    }
    return value;
  }

  private void workOut(String name) {
    Node.Entry entry = sources.getOrDefault(name, parameters.get(name));
    if (entry == null) {
      failures.put(name, name + " has no value, since " + objection);
      return;
    }
    if (!sources.containsKey(name)) {
      secrets.sources().add(ValueSources.Kind.PARAMETER, name, "", entry.value());
    }
    Problems problems = new Problems();
    Parameters scope = new Parameters(folder, secrets, problems);
    scope.share(this, true);
    Binder binder = new Binder(scope.forConnections(), problems);
    try {
      values.put(name, sources.containsKey(name) ? secret(entry, binder) : value(entry, binder));
      return;
    } catch (Refusal refusal) {
      binder.report(refusal, entry.key());
    } catch (Invalid reported) {
      // The problems say why.
    }
    if (problems.count() == 0) {
      values.put(name, Argument.UNKNOWN);
      return;
    }
    failures.put(
        name,
        "the %s %s, at %s, has no value: %s"
            .formatted(
                sources.containsKey(name) ? "secret" : "parameter",
                name,
                entry.key().place(),
                problems.all().stream().map(Problem::message).collect(joining("; "))));
  }

  private Argument value(Node.Entry parameter, Binder binder) throws Invalid {
    String name = parameter.key().text();
    if (parameter.value().isNull()) {
      if (forEditor) {
        return Argument.UNKNOWN;
      }
      throw new Refusal("give it with -p " + name + "=...");
    }
    return binder.value(parameter.value(), name);
  }

  private Argument secret(Node.Entry entry, Binder binder) throws Invalid {
    String name = entry.key().text();
    Secret known = fetched.get(name);
    if (known == null) {
      SecretSource source = (SecretSource) binder.settings(entry.value(), SecretSource.class);
      if (binder.parameters().unknownsUsed() > 0 || (source.command() != null && forEditor)) {
        return Argument.UNKNOWN;
      }
      known = new Secret(source.fetch(folder, secrets));
      addFetched(name, known);
      if (source.env() != null) {
        secrets.addVariable(source.env(), known.reveal());
      }
    }
    return new Argument(known.reveal(), folder).from(Origin.WRITTEN.withSecret(known.reveal()));
  }
}
