package dev.millrace.transforms.window;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.libraries.aggregates.Accumulator;
import java.io.IOException;

/** The state of one function for many keys, which are numbered from 0. */
interface WindowFunction extends AutoCloseable {
  /** Makes room for a number of keys in all. */
  void grow(int keys);

  /**
   * Takes the next row of a key, and adds that row's value to a column.
   *
   * @return as {@link Accumulator#write} does
   */
  int next(int[] keys, Batch rows, int row, Column.Builder into) throws IOException;

  @Override
  default void close() {}
}
