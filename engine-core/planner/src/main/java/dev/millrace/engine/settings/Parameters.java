package dev.millrace.engine.settings;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.ListValue;
import dev.millrace.api.settings.Origin;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The values of a file's parameters, which fill {@code ${NAME}} and {@code ${env:NAME}}. */
public final class Parameters {
  private static final String ENVIRONMENT = "env:";
  static final String PATH = "path:";

  private final Path folder;
  private final Secrets secrets;
  private final Problems problems;

  /** A declared parameter is empty here if it has no usable value. */
  private final Map<String, Optional<Argument>> values;

  /** Why a parameter has no value, where that is reported only if it is used. */
  private final Map<String, String> lacking;

  /** Values that the engine gives, such as {@code run:id}. No other file inherits them. */
  private final Map<String, Argument> builtIn;

  /** Given, though the file does not declare them. Only its connections see them. */
  private final Map<String, Argument> undeclared;

  /** For those that were given no value, what the file or the environment has in its place. */
  private final Map<String, Node> defaults;

  private final AtomicInteger unknownsUsed;
  private @Nullable SharedValues shared;
  private boolean takesShared;
  private boolean forConnections;
  private boolean open;

  /** Stands in for the list that is being spread over a setting. */
  private @Nullable Argument item;

  /**
   * Starts with no parameters.
   *
   * @param folder where the file's own relative paths start
   */
  public Parameters(Path folder, Secrets secrets, Problems problems) {
    this.folder = folder;
    this.secrets = secrets;
    this.problems = problems;
    values = new LinkedHashMap<>();
    lacking = new HashMap<>();
    builtIn = new TreeMap<>();
    undeclared = new LinkedHashMap<>();
    defaults = new HashMap<>();
    unknownsUsed = new AtomicInteger();
  }

  /** Makes another view of the same values. */
  private Parameters(Parameters same) {
    folder = same.folder;
    secrets = same.secrets;
    problems = same.problems;
    values = same.values;
    lacking = same.lacking;
    builtIn = same.builtIn;
    undeclared = same.undeclared;
    defaults = same.defaults;
    unknownsUsed = same.unknownsUsed;
    takeRulesOf(same);
  }

  private void takeRulesOf(Parameters other) {
    shared = other.shared;
    takesShared = other.takesShared;
    forConnections = other.forConnections;
    open = other.open;
  }

  Path folder() {
    return folder;
  }

  /** Returns a copy, which changes on its own and reports to other problems. */
  public Parameters copy(Problems other) {
    Parameters copy = new Parameters(folder, secrets, other);
    copy.values.putAll(values);
    copy.lacking.putAll(lacking);
    copy.builtIn.putAll(builtIn);
    copy.undeclared.putAll(undeclared);
    copy.defaults.putAll(defaults);
    copy.takeRulesOf(this);
    return copy;
  }

  /**
   * Offers the run's values to the file's connections.
   *
   * @param toDeclared whether the environment's also take the place of the file's defaults
   */
  public void share(SharedValues runs, boolean toDeclared) {
    shared = runs;
    takesShared = toDeclared;
  }

  /** Returns what stands between an editor's check and the servers; null for any other planning. */
  public @Nullable ServerGate serverGate() {
    return shared == null ? null : shared.gate;
  }

  /** Returns them as a connection sees them: with those that the file does not declare. */
  Parameters forConnections() {
    Parameters view = new Parameters(this);
    view.forConnections = true;
    return view;
  }

  /** Declares the file's parameters. A default may use those before it. */
  public void declare(Node.Mapping declared, Map<String, Argument> given) {
    given.forEach(
        (name, value) -> {
          if (declared.entries().containsKey(name)) {
            return;
          } else if (value.inherited()) {
            set(name, value);
          } else {
            undeclared.put(name, value);
          }
        });
    declared.entries().forEach((name, entry) -> declare(entry, given.get(name)));
  }

  /** Returns the names that were given a value, and are not declared. */
  public Set<String> undeclared() {
    return undeclared.keySet();
  }

  private void declare(Node.Entry entry, @Nullable Argument given) {
    String name = entry.key().text();
    try {
      values.put(name, valueOf(entry, given));
    } catch (Refusal noValue) {
      withhold(name, String.valueOf(noValue.getMessage()));
    }
  }

  private Optional<Argument> valueOf(Node.Entry entry, @Nullable Argument given) {
    String name = entry.key().text();
    Place place = entry.key().place();
    try {
      Argument.checkName(name);
    } catch (Refusal refusal) {
      problems.add(place, String.valueOf(refusal.getMessage()));
    }
    Node fallback = entry.value();
    if (fallback instanceof Node.Mapping) {
      problems.add(place, "the parameter " + name + " takes one value or a list, not a map");
      return Optional.empty();
    }
    SharedValues environment =
        takesShared && shared != null && shared.defines(name) ? shared : null;
    boolean takesList =
        fallback instanceof Node.Sequence || (environment != null && environment.definesList(name));
    Node written = environment == null ? fallback : environment.written(name);
    if (given == null && written != null) {
      defaults.put(name, written);
    }
    if (given == null && takesShared && written != null) {
      secrets.sources().add(ValueSources.Kind.DEFAULT, name, place.file(), written);
    }
    Argument value = given == null && environment != null ? environment.get(name) : given;
    if (value != null) {
      return Optional.of(takesList ? ListValue.forList(value) : value);
    } else if (fallback.isNull() && isForEditor()) {
      return Optional.of(Argument.UNKNOWN);
    } else if (fallback.isNull()) {
      problems.add(
          place,
          "the parameter %s is required; give it with -p %1$s=...%2$s"
              .formatted(name, shared == null ? "" : shared.otherwise));
      return Optional.empty();
    }
    try {
      return Optional.of(new Binder(this, problems).value(fallback, name));
    } catch (Invalid e) {
      return Optional.empty();
    }
  }

  /** Gives a parameter a value, whether it was declared or not. */
  public void set(String name, Argument value) {
    lacking.remove(name);
    defaults.remove(name);
    values.put(name, Optional.of(value));
  }

  /** Gives a value of the engine's own. Its name has a colon, as no parameter's can. */
  public void setBuiltIn(String name, Argument value) {
    builtIn.put(name, value);
  }

  /** Takes a parameter's value away. Using it is then a problem, with the given message. */
  public void withhold(String name, String problem) {
    values.remove(name);
    lacking.put(name, problem);
  }

  /** From now on, takes any undeclared name for that of a value which is not known yet. */
  public void open() {
    open = true;
  }

  public Optional<Argument> get(String name) {
    return values.getOrDefault(name, Optional.empty());
  }

  /** Returns a parameter's default as it is written, unless it was given a value. */
  public Optional<Node> defaultOf(String name) {
    return Optional.ofNullable(defaults.get(name));
  }

  /** Returns what has filled {@code ${name}} in a setting that was bound, and reports nothing. */
  public Optional<String> peek(String name, Place place) {
    return copy(new Problems()).lookUp(name, place, folder).map(Argument::text);
  }

  /** Returns those that have a value. */
  public Map<String, Argument> values() {
    Map<String, Argument> all = new LinkedHashMap<>(undeclared);
    for (Map.Entry<String, Optional<Argument>> entry : values.entrySet()) {
      if (entry.getValue().isPresent()) {
        all.put(entry.getKey(), entry.getValue().get());
      }
    }
    return all;
  }

  public Map<String, Argument> inheritance() {
    Map<String, Argument> all = new LinkedHashMap<>();
    values.forEach((name, value) -> value.ifPresent(known -> all.put(name, known.asInherited())));
    return all;
  }

  /** Returns how often a placeholder has gone into a setting, in place of a value. */
  public int unknownsUsed() {
    return unknownsUsed.get();
  }

  void noteUnknown() {
    unknownsUsed.incrementAndGet();
  }

  public Secrets secrets() {
    return secrets;
  }

  TextFiller filler() {
    return new TextFiller(this, problems);
  }

  CodeFiller codeFiller() {
    return new CodeFiller(this, problems);
  }

  boolean isBuiltIn(String name) {
    return builtIn.containsKey(name);
  }

  boolean isSpreading() {
    return item != null;
  }

  /** Returns a view in which a list stands for one of its items. */
  Parameters forItem(Argument one) {
    Parameters view = new Parameters(this);
    view.item = one;
    return view;
  }

  boolean isOpen() {
    return open;
  }

  /** Returns those that are declared or set. One with no usable value is empty. */
  Map<String, Optional<Argument>> declared() {
    return values;
  }

  Set<String> withheld() {
    return lacking.keySet();
  }

  Optional<Argument> lookUp(String name, Place place, Path home) {
    if (name.startsWith(PATH)) {
      return lookUp(name.substring(PATH.length()), place, home)
          .map(value -> value.from(value.origin().trusted()));
    } else if (item != null) {
      return Optional.of(secrets.used(name, item));
    } else if (name.startsWith(ENVIRONMENT)) {
      String variable = name.substring(ENVIRONMENT.length());
      String value = secrets.variable(variable);
      if (value == null) {
        problems.add(place, "the environment variable " + variable + " is not set");
      } else {
        secrets.addVariable(variable, value);
        secrets.sources().add(ValueSources.Kind.VARIABLE, variable, "", value);
      }
      return Optional.ofNullable(value)
          .map(text -> new Argument(text, home).from(Origin.WRITTEN.withSecret(text)))
          .map(found -> secrets.used(name, found));
    } else if (name.startsWith("run:") || name.startsWith("failure:")) {
      if (!builtIn.containsKey(name)) {
        problems.add(
            place,
            builtIn.isEmpty()
                ? "${"
                    + name
                    + "} is for the settings of an action, which can pass it on as a parameter"
                : "unknown value \"" + name + "\"; " + Refusal.suggest(name, builtIn.keySet()));
      }
      return Optional.ofNullable(builtIn.get(name));
    } else if (values.containsKey(name)) {
      return get(name).map(value -> secrets.used(name, value));
    } else if (forConnections && !lacking.containsKey(name) && (isOffered(name) || isForEditor())) {
      secrets.sources().addUndeclared(name);
      return isOffered(name) ? offered(name, place) : Optional.of(Argument.UNKNOWN);
    } else if (open && !lacking.containsKey(name)) {
      return Optional.of(Argument.UNKNOWN);
    }
    String advice =
        values.isEmpty() || isOffered(name)
            ? "declare it under parameters"
            : Refusal.suggest(name, values.keySet());
    problems.add(
        place, lacking.getOrDefault(name, "unknown parameter \"" + name + "\"; " + advice));
    return Optional.empty();
  }

  private boolean isForEditor() {
    return shared != null && shared.isForEditor();
  }

  private boolean isOffered(String name) {
    return undeclared.containsKey(name) || (shared != null && shared.offers(name));
  }

  private Optional<Argument> offered(String name, Place place) {
    try {
      Argument given = undeclared.get(name);
      return Optional.of(
          secrets.used(name, given != null ? given : requireNonNull(shared).get(name)));
    } catch (Refusal noValue) {
      problems.add(place, String.valueOf(noValue.getMessage()));
      return Optional.empty();
    }
  }
}
