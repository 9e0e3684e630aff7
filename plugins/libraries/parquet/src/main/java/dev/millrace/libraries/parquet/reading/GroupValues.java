package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import dev.millrace.libraries.formats.Conversion;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Gives the values of one field in one row group, a batch at a time and in the order of the rows.
 */
interface GroupValues {
  /**
   * Reads the first of some rows, up to about some bytes, and returns how many can be taken. Any
   * that are not then taken must be the first that the next call asks for.
   */
  int fill(Selection rows, long bytes) throws IOException;

  /** Returns the next rows as the file has them, and reports the bad ones. */
  Column take(int rows, Conversion.Faults listener);

  /**
   * Returns the keys of the first of some rows, or null if they are not in a dictionary. Those rows
   * can still be read afterwards.
   */
  default @Nullable RowKeys keysAhead(Selection rows) throws IOException {
    return null;
  }
}
