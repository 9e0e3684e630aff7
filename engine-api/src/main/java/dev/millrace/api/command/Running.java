package dev.millrace.api.command;

import java.util.Optional;

/** A run that a command has started. Any thread may use it. */
public interface Running extends AutoCloseable {
  /**
   * Returns the JSON of {@code --metrics} as it stands now, perhaps with the status {@code
   * running}.
   */
  String metrics();

  /** Returns the start of what it has written to standard output. */
  String output();

  /** Returns the last lines of its log, such as those of {@code log}, with no secret. */
  String log();

  /** Returns its environment, once it has entered one. */
  Optional<String> environment();

  /** Returns whether it is over. */
  boolean hasEnded();

  /** Cancels it, and does not wait. */
  void cancel();

  /** Cancels it, and waits until it has cleaned up. */
  @Override
  void close();
}
