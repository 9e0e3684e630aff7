package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.Type;
import org.jspecify.annotations.Nullable;

/** Decodes booleans, signed integers, and unsigned ones of 32 bits. */
final class IntegerDecoder extends Decoder {
  private final boolean isUnsigned;

  IntegerDecoder(Type type, boolean isUnsigned) {
    super(type);
    this.isUnsigned = isUnsigned;
  }

  @Override
  @Nullable String add(StoredValues values, int row, Column.Builder into) {
    long value = values.numbers()[row];
    ((LongColumn.Builder) into).add(isUnsigned ? Integer.toUnsignedLong((int) value) : value);
    return null;
  }

  @Override
  @Nullable Column atOnce(StoredValues values) {
    return isUnsigned && !values.liesWithin(0, Integer.MAX_VALUE)
        ? null
        : LongColumn.wrap(type(), values.numbers(), values.size(), values.nulls());
  }
}
