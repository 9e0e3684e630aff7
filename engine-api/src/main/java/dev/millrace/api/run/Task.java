package dev.millrace.api.run;

/** The whole life of one copy, for a transform that keeps state or chooses what to read next. */
@FunctionalInterface
public interface Task {
  /**
   * Reads with {@link Context#next} and emits, until done. Inputs that are not at their end are
   * then closed. All copies call this on the same object, so state belongs in local variables.
   */
  void run(Context context) throws Exception;
}
