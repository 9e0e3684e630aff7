package dev.millrace.api.index;

import dev.millrace.api.Transform;
import dev.millrace.api.settings.Doc;

/**
 * One line of a jar's index.
 *
 * @param kind what the extension is; so far always {@link #TRANSFORM}
 * @param type the name that users write
 * @param className the binary name of the class
 * @param description the class's {@link Doc}, on one line, or empty
 */
public record IndexEntry(String kind, String type, String className, String description) {
  /** Where the index is in a jar. */
  public static final String RESOURCE = "META-INF/millrace.idx";

  /** The kind of a {@link Transform}. */
  public static final String TRANSFORM = "transform";

  /**
   * Reads a line.
   *
   * @throws IllegalArgumentException if it is not one that {@link #toLine} writes
   */
  public static IndexEntry parse(String line) {
    String[] parts = line.split("\t", 4);
    if (parts.length < 4) {
      throw new IllegalArgumentException("not a line of " + RESOURCE + ": " + line);
    }
    return new IndexEntry(parts[0], parts[1], parts[2], parts[3]);
  }

  /** Returns the line, without its end. */
  public String toLine() {
    return String.join("\t", kind, type, className, description);
  }
}
