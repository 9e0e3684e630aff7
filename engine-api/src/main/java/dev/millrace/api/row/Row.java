package dev.millrace.api.row;

import dev.millrace.api.Output;

/** The row that a {@link RowFunction} is working on, valid only during that call. */
public interface Row {
  /** Returns the row's number, from 0, in the transform's whole input. */
  long position();

  /** Sends the row to no output. */
  void drop();

  /** Sends the row to the given output in place of the main one. */
  void sendTo(Output output);
}
