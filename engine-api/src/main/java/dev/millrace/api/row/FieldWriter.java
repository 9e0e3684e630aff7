package dev.millrace.api.row;

import dev.millrace.api.Output;
import org.jspecify.annotations.Nullable;

/**
 * Writes one output field of any row. It comes from an {@link Output}, and copies can share it.
 *
 * @param <T> the Java class of the field's type
 */
public interface FieldWriter<T> {
  /** Sets the field's value in the row. */
  void set(Row row, @Nullable T value);
}
