package dev.millrace.transforms.parquetinput;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import org.apache.parquet.column.values.ValuesReader;
import org.jspecify.annotations.Nullable;

/** Turns the stored values of a leaf into values of a type. It holds no state. */
record Decoder(Type type, Field.Hints hints, Step step) {
  Decoder(Type type, Step step) {
    this(type, Field.Hints.NONE, step);
  }

  /** Reads one value. */
  @FunctionalInterface
  interface Step {
    /** Adds the next value to a builder and returns null, or adds nothing and returns why not. */
    @Nullable String read(ValuesReader values, Column.Builder into);
  }
}
