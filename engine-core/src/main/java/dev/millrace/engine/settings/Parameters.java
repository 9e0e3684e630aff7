package dev.millrace.engine.settings;

import dev.millrace.api.Refusal;
import dev.millrace.api.settings.Code;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Place;
import dev.millrace.engine.yaml.Problems;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of a file's parameters, which fill {@code ${NAME}} and {@code ${env:NAME}}. */
public final class Parameters {
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.-]*");
  private static final Pattern PLAIN =
      Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*+|-?[0-9]++(\\.[0-9]++)?");
  private static final String ENVIRONMENT = "env:";
  private static final int MAX_LENGTH = 16 << 20;

  /**
   * Text with its parameters filled in.
   *
   * @param base the folder that it starts from if it is a relative path: that of whoever gave its
   *     first characters
   */
  public record Filled(String text, Path base) {}

  private final Path folder;
  private final Problems problems;

  /** A declared parameter is empty here if it has no usable value. */
  private final Map<String, Optional<Filled>> values;

  /**
   * Starts with no parameters.
   *
   * @param folder where the file's own relative paths start
   */
  public Parameters(Path folder, Problems problems) {
    this(folder, problems, new LinkedHashMap<>());
  }

  private Parameters(Path folder, Problems problems, Map<String, Optional<Filled>> values) {
    this.folder = folder;
    this.problems = problems;
    this.values = values;
  }

  /** Returns the same parameters, for a file in another folder. */
  Parameters in(Path other) {
    return new Parameters(other, problems, values);
  }

  /** Declares the file's parameters. A default may use those before it. */
  public void declare(Node.Mapping declared, Map<String, Filled> given) {
    declared.entries().forEach((name, entry) -> values.put(name, valueOf(entry, given.get(name))));
    for (String name : given.keySet()) {
      if (!values.containsKey(name)) {
        problems.add(
            declared.place(),
            "a value was given for the parameter \"%s\", which the file does not declare; %s"
                .formatted(name, Refusal.suggest(name, values.keySet())));
      }
    }
  }

  private Optional<Filled> valueOf(Node.Entry entry, @Nullable Filled given) {
    String name = entry.key().text();
    Place place = entry.key().place();
    if (!NAME.matcher(name).matches()) {
      problems.add(place, "\"" + name + "\" cannot name a parameter; use letters, digits and _");
    }
    if (!(entry.value() instanceof Node.Scalar fallback)) {
      problems.add(
          place, "the parameter " + name + " takes one value, not " + entry.value().describe());
      return Optional.empty();
    }
    if (given != null) {
      return Optional.of(given);
    }
    if (fallback.isNull()) {
      problems.add(
          place, "the parameter " + name + " is required; give it with -p " + name + "=...");
      return Optional.empty();
    }
    try {
      return Optional.of(fill(fallback));
    } catch (Invalid e) {
      return Optional.empty();
    }
  }

  /** Fills a value in. What a parameter holds is never searched for more parameters. */
  Filled fill(Node.Scalar scalar) throws Invalid {
    return fill(scalar, false);
  }

  Code fillCode(Node.Scalar scalar) throws Invalid {
    Map<String, String> bound = new HashMap<>();
    values.forEach((name, value) -> bound.put(name, value.map(Filled::text).orElse("")));
    return new Code(fill(scalar, true).text(), scalar.text(), Map.copyOf(bound));
  }

  private Filled fill(Node.Scalar scalar, boolean code) throws Invalid {
    String text = scalar.text();
    StringBuilder filled = new StringBuilder();
    Path base = folder;
    boolean valid = true;
    int at = 0;
    for (int open = text.indexOf("${"); open >= 0; open = text.indexOf("${", at)) {
      if (open > at && text.charAt(open - 1) == '$') {
        filled.append(text, at, open).append('{');
        at = open + 2;
        continue;
      }
      int close = text.indexOf('}', open);
      if (close < 0) {
        problems.add(
            scalar.place(), "${ has no closing }; write $${ for the characters themselves");
        throw new Invalid();
      }
      filled.append(text, at, open);
      Optional<Filled> value = lookUp(text.substring(open + 2, close), scalar.place());
      if (code && value.isPresent() && !PLAIN.matcher(value.get().text()).matches()) {
        problems.add(
            scalar.place(),
            "in code, "
                + text.substring(open, close + 1)
                + " takes only a plain name or number; bind any other value, with :NAME in an expression or parameter(\"NAME\") in a script");
        value = Optional.empty();
      }
      valid &= value.isPresent();
      if (value.isPresent()) {
        base = filled.isEmpty() && !value.get().text().isEmpty() ? value.get().base() : base;
        // In SQL two minus signs would start a comment.
        boolean joins =
            code && value.get().text().startsWith("-") && open > 0 && text.charAt(open - 1) == '-';
        filled.append(joins ? " " : "").append(value.get().text());
      }
      if (filled.length() > MAX_LENGTH) {
        problems.add(
            scalar.place(), "a value grows past the limit of " + MAX_LENGTH + " characters");
        throw new Invalid();
      }
      at = close + 1;
    }
    if (!valid) {
      throw new Invalid();
    }
    return new Filled(filled.append(text, at, text.length()).toString(), base);
  }

  private Optional<Filled> lookUp(String name, Place place) {
    if (name.startsWith(ENVIRONMENT)) {
      String variable = name.substring(ENVIRONMENT.length());
      String value = System.getenv(variable);
      if (value == null) {
        problems.add(place, "the environment variable " + variable + " is not set");
      }
      return Optional.ofNullable(value).map(text -> new Filled(text, folder));
    }
    if (!values.containsKey(name)) {
      problems.add(
          place,
          "unknown parameter \"%s\"; %s"
              .formatted(
                  name,
                  values.isEmpty()
                      ? "declare it under parameters"
                      : Refusal.suggest(name, values.keySet())));
    }
    return values.getOrDefault(name, Optional.empty());
  }
}
