package dev.millrace.hop.documents.read;

import dev.millrace.api.Planning;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.project.FileScheme;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns the text of a row into the name of a file, with the variables in it filled in as Hop does.
 */
public record Names(Map<String, String> variables) {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]+)}");
  private static final Pattern SCHEME =
      Pattern.compile("(\\p{Alpha}[\\p{Alnum}+-]+:)(?://|file:|/).*", Pattern.DOTALL);

  static Names of(Map<String, String> given, Planning planning) {
    Map<String, String> all = new HashMap<>();
    planning.inheritance().forEach((name, value) -> all.put(name, value.text()));
    all.putAll(given);
    return new Names(all);
  }

  /** Returns the scheme of a name that is not on this machine's disk, such as {@code s3:}. */
  public static Optional<String> remoteScheme(String name) {
    Matcher scheme = SCHEME.matcher(name);
    return scheme.matches() && !scheme.group(1).equals("file:")
        ? Optional.of(scheme.group(1))
        : Optional.empty();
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

  Path path(String text) {
    String name = resolve(text).replace('\\', '/');
    remoteScheme(name)
        .ifPresent(
            scheme -> {
              throw new Failure("a file at " + scheme + " is not supported");
            });
    try {
      return Path.of(FileScheme.strip(name)).toAbsolutePath().normalize();
    } catch (InvalidPathException e) {
      throw new Failure(Failure.quote(text) + " is not the name of a file", e);
    }
  }
}
