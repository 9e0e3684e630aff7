package dev.millrace.api.profile;

import dev.millrace.api.data.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of what may turn out to be a field. In rows that come without it, it is null.
 *
 * @param key tells it from the others, and is equal for all its rows
 * @param readings the same values in each type that it may yet have, with any text first. An
 *     integer may become a decimal; any other type must have been there since its first value that
 *     is not blank.
 * @param isField whether it would be one if no row followed. The others get less memory.
 * @param before the text that it has, in place of null, in the rows before its first
 */
public record ColumnCandidate(
    Object key, String name, List<Column> readings, boolean isField, @Nullable String before) {
  /** Makes one that is null before its first row. */
  public ColumnCandidate(Object key, String name, List<Column> readings, boolean isField) {
    this(key, name, readings, isField, null);
  }
}
