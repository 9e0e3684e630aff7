package dev.millrace.hop.project;

import java.util.regex.Pattern;

/**
 * Hop names a local file by its path, with or without {@code file:} or {@code file://} before it.
 */
public final class FileScheme {
  private static final Pattern START = Pattern.compile("^file:(//)?");

  private FileScheme() {}

  /** Returns a name without that start. Unlike in a URI, nothing in the rest is escaped. */
  public static String strip(String name) {
    return START.matcher(name).replaceFirst("");
  }
}
