package dev.millrace.engine.plan;

import org.jspecify.annotations.Nullable;

/**
 * The way from one output to one reader.
 *
 * @param reader the name of the transform that reads it
 * @param share the one copy whose rows it carries, or {@link #WHOLE}
 * @param columns for each of the reader's fields, its index in the output; null if they agree
 */
public record Hop(PlannedOutput from, String reader, int share, int @Nullable [] columns) {
  /** The share of a hop that carries an output as a whole. */
  public static final int WHOLE = -1;
}
