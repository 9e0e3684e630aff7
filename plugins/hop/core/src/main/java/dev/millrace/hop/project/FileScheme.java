package dev.millrace.hop.project;

import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Unsupported;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hop names a local file by its path, with or without {@code file:} or {@code file://} before it.
 */
public final class FileScheme {
  private static final Pattern START = Pattern.compile("^file:(//)?");
  private static final Pattern OTHER =
      Pattern.compile("(?!file:)(\\p{Alpha}[\\p{Alnum}+.-]+:)(?:/|file:)");

  private FileScheme() {}

  /** Returns a name without that start. Unlike in a URI, nothing in the rest is escaped. */
  public static String strip(String name) {
    return START.matcher(name).replaceFirst("");
  }

  /** Refuses a name that is not on this machine's disk. */
  public static void checkLocal(String name) {
    Optional<String> elsewhere = elsewhere(name);
    if (elsewhere.isPresent()) {
      throw new Unsupported(elsewhere.get());
    }
  }

  private static Optional<String> elsewhere(String name) {
    Matcher scheme = OTHER.matcher(name);
    return scheme.lookingAt() ? Optional.of("a file at " + scheme.group(1)) : Optional.empty();
  }

  /**
   * Returns the absolute path of a name in a field. A relative one starts in the working folder.
   */
  public static Path path(String name) {
    Optional<String> elsewhere = elsewhere(name);
    if (elsewhere.isPresent()) {
      throw new Failure(elsewhere.get() + " is not supported");
    }
    try {
      return Path.of(strip(name)).toAbsolutePath().normalize();
    } catch (InvalidPathException e) {
      throw new Failure(Failure.quote(name) + " is not the name of a file", e);
    }
  }
}
