package dev.millrace.hop.documents.read;

import dev.millrace.api.Planning;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.project.FileScheme;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns the text of a row into the name of a file, with the variables in it filled in as Hop does.
 */
public record Names(Map<String, String> variables) {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]+)}");

  /** Knows the given variables, and the parameters. */
  public static Names of(Map<String, String> given, Planning planning) {
    Map<String, String> all = new HashMap<>();
    planning.inheritance().forEach((name, value) -> all.put(name, value.text()));
    all.putAll(given);
    return new Names(all);
  }

  String resolve(String text) {
    return REFERENCE
        .matcher(text)
        .replaceAll(
            found -> {
              String value =
                  variables.getOrDefault(found.group(1), System.getProperty(found.group(1)));
              if (value == null) {
                throw new Failure(
                    "%s uses the variable %s, which is not known here; make it a parameter of the pipeline"
                        .formatted(Failure.quote(text), found.group(1)));
              }
              return Matcher.quoteReplacement(value);
            });
  }

  /** Returns the file that some text names. */
  public Path path(String text) {
    return FileScheme.path(resolve(text).replace('\\', '/'));
  }
}
