package dev.millrace.hop.scripts.loop;

import dev.millrace.api.data.Field;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a type of transform shows rows to its scripts, apart from each field under its name. */
public interface RowBinding {
  /** Returns the variable in which a script says what becomes of its row. */
  String statusVariable();

  /**
   * Defines what the scripts know from their start.
   *
   * @param putRow gives a row that has the output's fields
   */
  void start(List<Field> inputs, List<Field> outputs, Consumer<@Nullable Object[]> putRow);

  /**
   * Shows a row, and returns the array in which the scripts may change it. The first is shown
   * twice.
   *
   * @param number counted from 1
   */
  @Nullable Object[] show(@Nullable Object[] row, long number);

  /** Returns what the variable of a field holds. */
  default @Nullable Object toScript(@Nullable Object value) {
    return value;
  }

  /** See {@link JavaValues#toField}. */
  default @Nullable Object toField(@Nullable Object given, Field field) {
    return JavaValues.toField(given, field);
  }
}
