package dev.millrace.api.file;

import java.nio.file.Path;

/**
 * A setting that names a file, a glob, or {@code -} for standard input or output.
 *
 * @param text what the user wrote, with parameters filled in
 * @param base the folder that a relative path starts from
 */
public record Location(String text, Path base) {
  /** Returns whether this is {@code -}. */
  public boolean isStandardStream() {
    return text.equals("-");
  }
}
