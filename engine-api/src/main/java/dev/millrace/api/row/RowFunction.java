package dev.millrace.api.row;

import dev.millrace.api.run.Failure;

/** A transform's work on one row. */
@FunctionalInterface
public interface RowFunction {
  /**
   * Reads and writes the row's fields. A field that it could write and does not is null.
   *
   * @throws Failure to send the row to the {@code errors} output, or fail the run if nothing reads
   *     it
   */
  void process(Row row) throws Exception;
}
