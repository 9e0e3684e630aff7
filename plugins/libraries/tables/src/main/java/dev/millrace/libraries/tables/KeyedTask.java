package dev.millrace.libraries.tables;

/** What a keyed transform does with all the rows of some keys. */
@FunctionalInterface
public interface KeyedTask {
  /**
   * Runs one pass. It is called once in each copy, and again for each part of what a pass spills,
   * so state belongs in local variables.
   */
  void run(Pass pass) throws Exception;
}
