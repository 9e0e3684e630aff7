package dev.millrace.engine.settings;

import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Mask;
import dev.millrace.api.settings.Origin;
import dev.millrace.api.settings.Secret;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a run must keep out of its messages. It follows parameters by name through all the run's
 * files, so a check tells where a value will go before there is one.
 */
public final class Secrets {
  private static final Pattern TELLING_VALUE =
      Pattern.compile("(?is)(pass\\w*|pwd|secret|token)=|(://|^jdbc:).*[@?;]");
  private static final Pattern PARAMETER = Pattern.compile("\\$\\{(?:path:)?([^}]*)}");

  private static final int SHORTEST_KEY = 12;

  /** A loop may bring a password for each row. */
  private static final int MOST_VALUES = 1000;

  /** For each parameter, those whose values are filled into it. */
  private final Map<String, Set<String>> parts = new HashMap<>();

  /** The same, with those from which it is calculated. */
  private final Map<String, Set<String>> inputs = new HashMap<>();

  /** The parameters that reach any secret setting, such as a header. */
  private final Set<String> guarded = new HashSet<>();

  /** Those that reach a password or a token. */
  private final Set<String> passwords = new HashSet<>();

  /** Those that reach an ordinary setting, such as a path or a message. */
  private final Set<String> ordinary = new HashSet<>();

  private final Set<String> guardedValues = new LinkedHashSet<>();
  private final Set<String> passwordValues = new LinkedHashSet<>();
  private final Map<String, String> variables = new HashMap<>();

  /** Those that a project calls secrets. They are never forgotten. */
  private final Set<String> namedValues = new HashSet<>();

  private final ValueSources valueSources = new ValueSources();

  private final Map<String, String> heldVariables = new HashMap<>();

  private @Nullable Mask mask;
  private boolean hasUnreadFiles;
  private boolean cautious;

  /** Returns the parameters that some text uses. */
  public static List<String> namesIn(String written) {
    return written.contains("${")
        ? PARAMETER.matcher(written).results().map(match -> match.group(1)).toList()
        : List.of();
  }

  /**
   * From now on, hides all that an editor has called a secret, even if this run sends it to no
   * password: by its name, by another environment, or by a connection that is not used.
   */
  public synchronized void beCautious() {
    cautious = true;
  }

  public synchronized boolean isCautious() {
    return cautious;
  }

  /** Notes that a parameter's value is written so. */
  synchronized void addParameter(String name, String written) {
    List<String> sources = namesIn(written);
    parts.computeIfAbsent(name, absent -> new HashSet<>()).addAll(sources);
    if (ordinary.contains(name)) {
      spread(ordinary, sources, parts);
    }
    addInputs(name, sources);
  }

  /** Notes that a parameter's value depends on others. */
  synchronized void addInputs(String name, Collection<String> sources) {
    inputs.computeIfAbsent(name, absent -> new HashSet<>()).addAll(sources);
    for (Set<String> names : List.of(guarded, passwords)) {
      if (names.contains(name)) {
        spread(names, sources, inputs);
      }
    }
  }

  /**
   * Notes a secret setting, whether or not its parameters have values yet.
   *
   * @param password false if it only may be secret, as a header or an environment variable
   */
  synchronized void addSecret(String written, Argument value, boolean password) {
    spread(guarded, namesIn(written), inputs);
    remember(guardedValues, value.text());
    if (password) {
      spread(passwords, namesIn(written), inputs);
      addPassword(value.text());
    }
  }

  /** Notes a setting that is not secret, though it may be an address with a password. */
  synchronized void addSetting(String written, Argument value) {
    if (!value.text().contains("://") && !value.text().startsWith("jdbc:")) {
      spread(ordinary, namesIn(written), parts);
      return;
    }
    expect("", written);
    Secret.inAddress(value.text()).forEach(this::addPassword);
    addKeysInPath(written, value);
  }

  /** Some web addresses have their key in the path. A short part is likelier a year or a region. */
  private void addKeysInPath(String written, Argument address) {
    String text = address.text();
    int path = text.indexOf('/', text.indexOf("://") + "://".length());
    if (path < 0 || !text.regionMatches(true, 0, "http", 0, "http".length())) {
      return;
    }
    boolean named = namesIn(written).stream().anyMatch(Secret::isSuggestedBy);
    for (String part : address.origin().secrets()) {
      if (text.indexOf(part, path) >= 0 && (named || part.length() >= SHORTEST_KEY)) {
        addPassword(part);
      }
    }
  }

  /** Notes the settings at or below a node that look secret, before any of them is bound. */
  public void expect(Node settings) {
    for (Node.Entry entry : settings.allEntries()) {
      if (entry.value() instanceof Node.Scalar value) {
        expect(entry.key().text(), value.text());
      }
    }
  }

  /** Notes a setting of which only the name and what is written are known. */
  public synchronized void expect(String setting, String written) {
    // A colon in ${env:NAME} must not pass for the one before a password.
    Set<String> parts =
        Secret.isSuggestedBy(setting)
            ? Set.of(written)
            : Secret.inAddress(written.replace("${env:", "${env."));
    parts.forEach(part -> spread(passwords, namesIn(part), inputs));
  }

  /** Notes that a parameter is used, and returns its value with what is known of its secrecy. */
  synchronized Argument used(String name, Argument value) {
    if (value.known() && (cautious ? isPassword(name) : passwords.contains(name))) {
      addPassword(value.text());
    }
    return value.known() && (passwords.contains(name) || Secret.isSuggestedBy(name))
        ? value.from(value.origin().withSecret(value.text()))
        : value;
  }

  /** Notes that a project calls a parameter a secret, and one of its values if that is known. */
  synchronized void addNamed(String name, @Nullable String value) {
    passwords.add(name);
    if (value != null && namedValues.add(value)) {
      // A message that quotes it may escape it, or cut it short.
      String quoted = Failure.quote(value);
      namedValues.add(quoted.substring(1, quoted.length() - 1));
      mask = null;
    }
  }

  /**
   * Returns text without what a project calls secrets. Unlike {@link #masked} it guesses nothing,
   * so it suits text that is mostly the user's own, such as a plan or a refusal.
   */
  public synchronized String withoutNamed(String text) {
    return namedValues.isEmpty() ? text : new Mask(namedValues).apply(text);
  }

  /** Returns whether {@link #withoutNamed} has anything to hide. */
  public synchronized boolean hasNamed() {
    return !namedValues.isEmpty();
  }

  /** Like {@link #withoutNamed(String)}, for problems. */
  public List<Problem> withoutNamed(List<Problem> problems) {
    return problems.stream()
        .map(problem -> new Problem(problem.place(), withoutNamed(problem.message())))
        .toList();
  }

  /** Takes a secret in place of an environment variable's value. */
  public synchronized void holdVariable(String name, String value) {
    heldVariables.put(name, value);
  }

  /** Returns an environment variable's value, or the secret that is held in its place. */
  synchronized @Nullable String variable(String name) {
    String held = heldVariables.get(name);
    if (held == null) {
      return System.getenv(name);
    }
    addNamed("env:" + name, held);
    return held;
  }

  synchronized void addVariable(String name, String value) {
    variables.put(name, value);
  }

  /** Returns the environment variables that have been read, any of which may be a secret. */
  public synchronized Map<String, String> variables() {
    return Map.copyOf(variables);
  }

  /** Returns whether some text is a project's secret, or holds a variable that may be one. */
  public synchronized boolean isFromOutside(String text) {
    for (String value : variables.values()) {
      if (text.contains(value) && !Origin.WRITTEN.withSecret(value).secrets().isEmpty()) {
        return true;
      }
    }
    return isNamed(text);
  }

  synchronized boolean isNamed(String value) {
    return namedValues.contains(value);
  }

  /** Returns what the run's values were made from. */
  public ValueSources sources() {
    return valueSources;
  }

  /** Returns a name, with those of all the parameters that are made from it. */
  synchronized Set<String> madeFrom(String name) {
    Map<String, Set<String>> users = new HashMap<>();
    inputs.forEach(
        (user, used) ->
            used.forEach(each -> users.computeIfAbsent(each, absent -> new HashSet<>()).add(user)));
    Set<String> all = new HashSet<>();
    spread(all, List.of(name), users);
    return all;
  }

  public synchronized boolean isPassword(String name) {
    return passwords.contains(name) || Secret.isSuggestedBy(name);
  }

  synchronized boolean isOrdinary(String name) {
    return ordinary.contains(name);
  }

  /** Returns whether a parameter's name, or where its value goes, says that it is a secret. */
  public synchronized boolean isSecret(String name) {
    return guarded.contains(name) || passwords.contains(name) || Secret.isSuggestedBy(name);
  }

  /** Notes a file that a check cannot follow parameters into, and that may never be planned. */
  public synchronized void addUnreadFile() {
    hasUnreadFiles = true;
  }

  /** Returns whether nothing rules out that such a file takes a value for a password. */
  public synchronized boolean isInDoubt(String name, String value) {
    return hasUnreadFiles
        && !ordinary.contains(name)
        && !Origin.WRITTEN.withSecret(value).secrets().isEmpty();
  }

  /** Returns whether a parameter's value, of which only the text is known, should not be shown. */
  public boolean mayHold(String name, String value) {
    return mayHold(name, new Argument(value, Path.of("")));
  }

  /** Returns whether a parameter's value should not be shown. */
  public synchronized boolean mayHold(String name, Argument value) {
    String text = value.text();
    Set<String> sources = new HashSet<>();
    spread(sources, List.of(name), inputs);
    return !text.isEmpty()
        && (isSecret(name)
            || sources.stream()
                .anyMatch(each -> passwords.contains(each) || Secret.isSuggestedBy(each))
            || (!value.origin().secrets().isEmpty() && !ordinary.contains(name))
            || TELLING_VALUE.matcher(text).find()
            || guardedValues.stream()
                .anyMatch(secret -> Mask.hides(text) ? secret.contains(text) : secret.equals(text))
            || !masked(text).equals(text));
  }

  /** Returns a message without the passwords and tokens that the run has met. */
  public synchronized String masked(String message) {
    if (mask == null) {
      Set<String> all = new HashSet<>(passwordValues);
      all.addAll(namedValues);
      mask = new Mask(all);
    }
    return mask.apply(message);
  }

  /** Returns a dataset with no secret in its name, its database or its files. */
  public Dataset withMaskedNames(Dataset data) {
    List<String> files = new ArrayList<>();
    for (String file : data.files()) {
      files.add(masked(file));
    }
    String database = data.database() == null ? null : masked(data.database());
    return data.renamed(data.transform(), masked(data.name()), database, List.copyOf(files));
  }

  private void addPassword(String value) {
    if (remember(passwordValues, value)) {
      mask = null;
    }
  }

  /** Returns whether the value is new. */
  private static boolean remember(Set<String> values, String value) {
    boolean known = values.remove(value);
    values.add(value);
    if (values.size() > MOST_VALUES) {
      values.remove(values.iterator().next());
    }
    return !known;
  }

  /** Adds some names to a set, with all that they are made from. */
  private static void spread(
      Set<String> set, Collection<String> names, Map<String, Set<String>> sources) {
    for (String name : names) {
      if (set.add(name)) {
        spread(set, sources.getOrDefault(name, Set.of()), sources);
      }
    }
  }
}
