package dev.millrace.hop.input;

import dev.millrace.api.Planning;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in the variables in the text of a row, such as a file's name, as Hop does. */
public record RowVariables(Map<String, String> values) {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]+)}");

  /** Returns some, together with the parameters. */
  public static RowVariables of(Map<String, String> given, Planning planning) {
    Map<String, String> all = new HashMap<>();
    planning.inheritance().forEach((name, value) -> all.put(name, value.text()));
    all.putAll(given);
    return new RowVariables(all);
  }

  /** Returns text with their values. It fails for one that is not known. */
  public String resolve(String text) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            found -> {
              String value =
                  values.getOrDefault(found.group(1), System.getProperty(found.group(1)));
              if (value == null) {
                throw new Failure(
                    "%s uses the variable %s, which is not known here; make it a parameter of the pipeline"
                        .formatted(Failure.quote(Location.withoutSecrets(text)), found.group(1)));
              }
              return Matcher.quoteReplacement(value);
            });
  }
}
