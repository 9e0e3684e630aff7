package dev.millrace.libraries.scripts;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.DecimalColumn;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The row that a script is working on: the input's fields, and then the script's results. */
public final class ScriptRow {
  private final int inputs;
  private final List<Field> fields;
  private final @Nullable Object[] results;
  private Batch batch = Batch.of(0, List.of());
  private int row;

  ScriptRow(int inputs, List<Field> fields) {
    this.inputs = inputs;
    this.fields = fields;
    this.results = new Object[fields.size()];
  }

  void moveTo(Batch batch, int row) {
    this.batch = batch;
    this.row = row;
  }

  /** Returns an input field's value or, past those, a result that has been set. */
  public @Nullable Object get(int index) {
    if (index < inputs) {
      return batch.column(index).get(row);
    }
    Object result = results[index - inputs];
    return result instanceof byte[] bytes ? bytes.clone() : result;
  }

  /**
   * Sets a result, counting from 0, to null or to a value of its type's Java class.
   *
   * @throws Failure if no field can hold the value
   */
  public void set(int result, @Nullable Object value) {
    try {
      results[result] = checked(value);
    } catch (IllegalArgumentException e) {
      String name = Failure.quote(fields.get(result).name());
      throw new Failure("field " + name + ": the value is " + e.getMessage(), e);
    }
  }

  /** Adds the results to their columns, and returns about how many bytes that took. */
  long addTo(Column.Builder[] columns) {
    long bytes = 0;
    for (int field = 0; field < results.length; field++) {
      Object value = results[field];
      columns[field].addValue(value);
      if (value instanceof String text) {
        bytes += text.length();
      } else if (value instanceof byte[] binary) {
        bytes += binary.length;
      }
    }
    return bytes;
  }

  /** A builder would fail the whole batch on these values, or silently change them. */
  private static @Nullable Object checked(@Nullable Object value) {
    if (value instanceof String text && hasHalfACharacter(text)) {
      throw new IllegalArgumentException("not Unicode: it has half of a surrogate pair");
    }
    if (value instanceof BigDecimal decimal
        && decimal.precision() + Math.abs((long) decimal.scale()) > DecimalColumn.MAX_DIGITS) {
      return Type.DECIMAL.parse(decimal.toString());
    }
    return value instanceof byte[] bytes ? bytes.clone() : value;
  }

  private static boolean hasHalfACharacter(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (Character.isSurrogate(text.charAt(at))
          && Character.isBmpCodePoint(text.codePointAt(at++))) {
        return true;
      }
    }
    return false;
  }
}
