package dev.millrace.hop.files.reading;

import dev.millrace.api.run.Failure;
import dev.millrace.hop.project.FileScheme;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** The name of a file, as a field holds it. */
public final class FileName {
  private FileName() {}

  /** Returns its absolute path. As in Hop, a relative one starts in the working folder. */
  public static Path path(String name) {
    String local = FileScheme.strip(name);
    if (local.matches("(?s)\\p{Alpha}[\\p{Alnum}+.-]+:(file:)?//.*")) {
      throw new Failure(
          "a file at " + local.substring(0, local.indexOf(':')) + ":// is not supported");
    }
    try {
      return Path.of(local).toAbsolutePath().normalize();
    } catch (InvalidPathException e) {
      throw new Failure(Failure.quote(name) + " is not a path", e);
    }
  }
}
