package dev.millrace.libraries.aggregates;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.run.Failure;
import java.io.IOException;

/** The state of one aggregate for many groups, which are numbered from 0. It is for one thread. */
public interface Accumulator extends AutoCloseable {
  /** Makes room for a number of groups in all. The caller accounts for that memory. */
  void grow(int groups);

  /**
   * Adds the rows from {@code from} up to, and not including, {@code to}. A group's rows must come
   * in the order of the stream.
   *
   * @param groups each row's group
   */
  void add(int[] groups, Batch rows, int from, int to) throws IOException;

  /** Says that all rows have come. Only an aggregate that cannot run needs it. */
  default void finish() throws Exception {}

  /**
   * Adds a group's result so far to a column.
   *
   * @return the bytes that the value has beyond those that every value of its type has
   * @throws Failure if the result does not fit; the caller adds which field and group it is
   */
  int write(int group, Column.Builder into);

  /** Gives back the memory and the files that it took for itself. */
  @Override
  default void close() {}
}
