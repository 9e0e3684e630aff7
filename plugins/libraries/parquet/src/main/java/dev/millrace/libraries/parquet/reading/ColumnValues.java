package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import dev.millrace.libraries.formats.Conversion;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the values of one column in one row group. Each call asks for later rows than the last. */
interface ColumnValues {
  /**
   * Reads the first of some rows, and reports the bad ones.
   *
   * @param bytes about the most that text and binary values should take, if there are several
   */
  Column read(Selection rows, long bytes, Conversion.Faults faults) throws IOException;

  /** Does what {@link GroupValues#keysAhead} says. */
  default @Nullable RowKeys keysAhead(Selection rows) throws IOException {
    return null;
  }
}
