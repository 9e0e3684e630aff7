package dev.millrace.engine.run;

import dev.millrace.api.run.Failure;

/** A failure that belongs to one row, so that the earliest can be chosen among copies. */
final class RowFailure extends Failure {
  private final long position;

  RowFailure(long position, Throwable cause) {
    super(String.valueOf(cause.getMessage()), cause);
    this.position = position;
  }

  long position() {
    return position;
  }

  String place() {
    return "row " + (position % Stage.POSITIONS_PER_INPUT + 1);
  }
}
