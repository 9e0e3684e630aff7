package dev.millrace.api.row;

import dev.millrace.api.Input;
import org.jspecify.annotations.Nullable;

/**
 * Reads one input field of any row. It comes from {@link Input#reader}, and copies can share it.
 *
 * @param <T> the Java class of the field's type
 */
public interface FieldReader<T> {
  /** Returns the field's value in the row, which may be null. */
  @Nullable T get(Row row);
}
