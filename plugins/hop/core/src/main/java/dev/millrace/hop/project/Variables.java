package dev.millrace.hop.project;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.value.Sql;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The variables of one file. It notes how each is used, since the translation must declare those
 * that stay {@linkplain #live live}, and holds only for the present values of those that are
 * {@linkplain #fixed fixed}.
 */
public final class Variables {
  private static final Pattern REFERENCE =
      Pattern.compile(
          "\\$\\{([^}]*)}|%%([^%\\s]+)%%|\\$\\[(\\p{XDigit}{1,2}(?:,\\p{XDigit}{1,2})*)]");
  private static final Pattern NATIVE_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.-]*");
  private static final Pattern BOUND_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
  private static final int DEEPEST = 50;
  private static final int LONGEST = 16 << 20;

  private final Map<String, String> values;
  private final Map<String, Argument> given;
  private final Map<String, Supplier<String>> internal;
  private final Set<String> declared;
  private final Set<String> fixed;
  private final Set<String> secret;

  private Variables(
      Map<String, String> values,
      Map<String, Argument> given,
      Map<String, Supplier<String>> internal,
      Set<String> declared,
      Set<String> fixed,
      Set<String> secret) {
    this.values = values;
    this.given = given;
    this.internal = internal;
    this.declared = declared;
    this.fixed = fixed;
    this.secret = secret;
  }

  /**
   * Returns a file's. A value that is given wins over the project's, and that over a parameter's
   * default, unless it is empty. The project is the one around the file, unless PROJECT_HOME is
   * given.
   */
  public static Variables of(Path file, Map<String, String> defaults, Map<String, Argument> given) {
    Argument home = given.get(Project.HOME);
    Map<String, String> values =
        new HashMap<>(
            home != null && given.containsKey(Project.METADATA) ? Map.of() : Project.around(file));
    defaults.forEach(
        (name, value) -> values.merge(name, value, (set, own) -> set.isEmpty() ? own : set));
    given.forEach(
        (name, value) -> {
          if (value.known() && !(value.text().isEmpty() && defaults.containsKey(name))) {
            values.put(name, value.text());
          }
        });
    Switches.refuseAny(values);
    Set<String> declared = new LinkedHashSet<>(defaults.keySet());
    return new Variables(values, given, Map.of(), declared, new LinkedHashSet<>(), new HashSet<>());
  }

  /** Returns some that belong to no file. They follow changes to the map. */
  public static Variables of(Map<String, String> values) {
    return new Variables(
        values, Map.of(), Map.of(), new HashSet<>(), new HashSet<>(), new HashSet<>());
  }

  /** Returns these with one of Hop's internal variables, which is always written out. */
  public Variables with(String name, Supplier<String> value) {
    Map<String, Supplier<String>> more = new HashMap<>(internal);
    more.put(name, value);
    return new Variables(values, given, more, declared, fixed, secret);
  }

  /** Returns whether a variable has a value now. */
  public boolean isSet(String name) {
    return internal.containsKey(name)
        || values.containsKey(name)
        || System.getProperty(name) != null;
  }

  /** Returns the names of the project's variables, the parameters and the values that are given. */
  public Set<String> names() {
    return new TreeSet<>(values.keySet());
  }

  /** Returns the names that some text uses. */
  public static Set<String> namesIn(String text) {
    return REFERENCE
        .matcher(text)
        .results()
        .map(Variables::nameOf)
        .filter(Objects::nonNull)
        .collect(toCollection(LinkedHashSet::new));
  }

  /** Returns the names that some text uses, and those that their values use in turn. */
  public Set<String> namesBehind(String text) {
    Set<String> found = new HashSet<>();
    Deque<String> next = new ArrayDeque<>(namesIn(text));
    while (!next.isEmpty()) {
      String name = next.pop();
      if (found.add(name)) {
        next.addAll(namesIn(values.getOrDefault(name, "")));
      }
    }
    return found;
  }

  private static @Nullable String nameOf(MatchResult reference) {
    return reference.group(1) != null ? reference.group(1) : reference.group(2);
  }

  /**
   * Returns text with its variables filled in, as Hop does, to decide nothing in the translation.
   */
  public String peek(String text) {
    return resolve(text, 0);
  }

  /** Like {@link #peek}, for text on which the translation depends, such as a separator. */
  public String fixed(String text) {
    namesIn(text).stream().filter(this::isParameter).forEach(fixed::add);
    return withoutResolvers(peek(text));
  }

  /** Hop fills in <code>#{name:key}</code> only if the project has a resolver of that name. */
  private String withoutResolvers(String value) {
    for (int at = value.indexOf("#{"); at >= 0; at = value.indexOf("#{", at + 1)) {
      for (String name : Metadata.names("variable-resolver", this)) {
        if (value.startsWith(name + ":", at + 2) || value.startsWith(name + "}", at + 2)) {
          throw new Unsupported(
              "the variable resolver " + Failure.quote(name), "give the value as a variable");
        }
      }
    }
    return value;
  }

  /** Like {@link #fixed}, for a whole number. */
  public long fixedNumber(String text, long fallback) {
    String value = fixed(text).strip();
    try {
      return value.isEmpty() ? fallback : Long.parseLong(value);
    } catch (NumberFormatException e) {
      throw new Refusal(
          Failure.quote(value)
              + " is not a whole number"
              + (namesIn(value).isEmpty() ? "" : "; give its variable a value with -p"));
    }
  }

  /** Like {@link #fixedNumber}, for a limit. It is 0, for none, if its variable is not set. */
  public long fixedLimit(String text) {
    return namesIn(fixed(text)).isEmpty() ? fixedNumber(text, 0) : 0;
  }

  /** Returns text for a native setting, in which variables stay parameters. */
  public Live live(String text) {
    return Live.of(parts(text, this::isParameter, name -> new Live("${" + name + "}")).toArray());
  }

  /** Like {@link #live}, for the name of a file, which becomes a native path or address. */
  public Live path(String written) {
    return FileScheme.live(written, this);
  }

  /** Returns the file that some text names now. */
  public Path peekPath(String written) {
    String text = written.replace('\\', '/');
    String first =
        namesIn(text).stream()
            .findFirst()
            .filter(name -> text.startsWith("${" + name + "}"))
            .orElse("");
    Argument start = given.get(first);
    return (start == null ? Path.of("") : start.base()).resolve(FileScheme.strip(peek(text)));
  }

  /** Returns a native expression for some text, in which variables are bound as values. */
  public String expression(String text) {
    List<Object> parts =
        parts(
            text,
            name -> isParameter(name) && BOUND_NAME.matcher(name).matches(),
            name -> new Live(":" + name));
    String joined =
        parts.stream()
            .map(part -> part instanceof Live bound ? bound.text() : Sql.text(part.toString()))
            .collect(joining(", "));
    return parts.isEmpty()
        ? "''"
        : parts.size() == 1 && parts.get(0) instanceof String ? joined : "concat(" + joined + ")";
  }

  /**
   * Declares a parameter of the translation's own for a password, which a saved file then lacks.
   */
  public Live secret(String name, String value) {
    values.putIfAbsent(name, value);
    declared.add(name);
    secret.add(name);
    return new Live("${" + name + "}");
  }

  /** Like {@link #secret}, for a parameter whose value the translation does not need. */
  void withhold(String name) {
    declared.add(name);
    secret.add(name);
  }

  private boolean isParameter(String name) {
    return !internal.containsKey(name) && NATIVE_NAME.matcher(name).matches();
  }

  private List<Object> parts(
      String text, Predicate<String> staysLive, Function<String, Live> reference) {
    withoutResolvers(peek(text));
    List<Object> parts = new ArrayList<>();
    int at = 0;
    for (MatchResult match : REFERENCE.matcher(text).results().toList()) {
      String name = nameOf(match);
      if (name != null && staysLive.test(name) && (match.group(1) != null || isSet(name))) {
        parts.add(fixed(text.substring(at, match.start())));
        parts.add(reference.apply(name));
        declared.add(name);
        at = match.end();
      }
    }
    parts.add(fixed(text.substring(at)));
    parts.removeIf(""::equals);
    return parts;
  }

  private String resolve(String text, int depth) {
    if (depth > DEEPEST) {
      throw new Refusal("variables are defined by each other in a circle");
    }
    StringBuilder resolved = new StringBuilder();
    Matcher reference = REFERENCE.matcher(text);
    while (reference.find()) {
      reference.appendReplacement(resolved, Matcher.quoteReplacement(valueOf(reference, depth)));
      if (resolved.length() > LONGEST) {
        throw new Refusal("a variable grows past the limit of " + LONGEST + " characters");
      }
    }
    return reference.appendTail(resolved).toString();
  }

  private String valueOf(MatchResult reference, int depth) {
    String name = nameOf(reference);
    if (name == null) {
      return Stream.of(reference.group(3).split(",", -1))
          .map(hex -> Character.toString(Integer.parseInt(hex, 16)))
          .collect(joining());
    }
    Supplier<String> own = internal.get(name);
    String value =
        own != null
            ? own.get()
            : values.getOrDefault(name, name.isEmpty() ? null : System.getProperty(name));
    // A variable that is not set stays as it is written.
    return value == null || value.equals(reference.group())
        ? reference.group()
        : resolve(value, depth + 1);
  }

  /** Returns the parameters that the translation declares, with their values. */
  public Map<String, String> parameters() {
    Map<String, String> parameters = new LinkedHashMap<>();
    Stream.concat(declared.stream(), fixed.stream())
        .filter(name -> NATIVE_NAME.matcher(name).matches())
        .forEach(
            name ->
                parameters.put(
                    name,
                    secret.contains(name)
                        ? values.getOrDefault(name, "")
                        : peek("${" + name + "}")));
    return parameters;
  }

  /** Returns the names that {@link #secret} has declared. */
  Set<String> secrets() {
    return secret;
  }

  /** Returns the values for which alone the translation holds. */
  public Map<String, String> fixedValues() {
    Map<String, String> all = parameters();
    all.keySet().retainAll(fixed);
    return all;
  }
}
