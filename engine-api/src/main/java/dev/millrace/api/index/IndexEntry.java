package dev.millrace.api.index;

import dev.millrace.api.Transform;
import dev.millrace.api.action.Action;

/**
 * One line of a jar's index.
 *
 * @param kind {@link #TRANSFORM}, {@link #ACTION}, or the binary name of a library's extension
 *     point
 * @param type the name that users write
 * @param className the binary name of the class
 */
public record IndexEntry(String kind, String type, String className) {
  /** Where the index is in a jar. */
  public static final String RESOURCE = "META-INF/millrace.idx";

  /** The kind of a {@link Transform}. */
  public static final String TRANSFORM = "transform";

  /** The kind of an {@link Action}. */
  public static final String ACTION = "action";

  /**
   * Reads a line.
   *
   * @throws IllegalArgumentException if it is not one that {@link #toLine} writes
   */
  public static IndexEntry parse(String line) {
    String[] parts = line.split("\t", -1);
    if (parts.length < 3) {
      throw new IllegalArgumentException("not a line of " + RESOURCE + ": " + line);
    }
    return new IndexEntry(parts[0], parts[1], parts[2]);
  }

  /** Returns whether a name can be a type: lower-case letters and digits, with hyphens between. */
  public static boolean isTypeName(String name) {
    return name.matches("[a-z][a-z0-9]*(-[a-z0-9]+)*");
  }

  /** Returns the line, without its end. */
  public String toLine() {
    return String.join("\t", kind, type, className);
  }
}
