package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.Conversion;
import org.jspecify.annotations.Nullable;

/** A field that nothing looks at, and whose pages are therefore not read. */
record UnusedField(String name, Type type) implements FieldSource, GroupValues {
  @Override
  public Field.@Nullable Hints hints() {
    return null;
  }

  @Override
  public boolean variesInLength() {
    return false;
  }

  @Override
  public GroupValues open(OpenGroup group) {
    return this;
  }

  @Override
  public int fill(Selection rows, long bytes) {
    return rows.size();
  }

  @Override
  public Column take(int rows, Conversion.Faults listener) {
    return Column.nulls(type, rows);
  }

  @Override
  public Column convert(Column stored, Conversion.Faults faults) {
    return stored;
  }
}
