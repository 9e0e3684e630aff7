package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.Conversion;
import org.jspecify.annotations.Nullable;

/** Turns the stored values of a leaf into values of a type. It holds no state. */
abstract class Decoder {
  private final Type type;
  private final Field.Hints hints;

  Decoder(Type type, Field.Hints hints) {
    this.type = type;
    this.hints = hints;
  }

  Decoder(Type type) {
    this(type, Field.Hints.NONE);
  }

  final Type type() {
    return type;
  }

  final Field.Hints hints() {
    return hints;
  }

  /** Adds a row's value to a builder and returns null, or adds nothing and returns why not. */
  abstract @Nullable String add(StoredValues values, int row, Column.Builder into);

  /**
   * Returns what {@link #oneByOne} would if all values are of the usual kind, or else null. What
   * lies between two usual values in the format's order lies between them once it is decoded.
   */
  @Nullable Column atOnce(StoredValues values) {
    return null;
  }

  /** Returns the values, with nulls for the bad ones. The column may take over their arrays. */
  final Column decode(StoredValues values, Conversion.Faults faults) {
    Column usual = atOnce(values);
    return usual != null ? usual : oneByOne(values, faults);
  }

  final Column oneByOne(StoredValues values, Conversion.Faults faults) {
    Column.Builder column = Column.builder(type, values.size());
    for (int row = 0; row < values.size(); row++) {
      String fault = values.isNull(row) ? null : add(values, row, column);
      if (fault != null) {
        faults.add(row, fault);
      }
      if (column.size() == row) {
        column.addNull();
      }
    }
    return column.build();
  }
}
