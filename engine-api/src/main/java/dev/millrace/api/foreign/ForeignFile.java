package dev.millrace.api.foreign;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A file that has been read. It may be translated many times, on any threads. */
public interface ForeignFile {
  /** Returns whether it becomes a workflow rather than a pipeline. */
  boolean isWorkflow();

  /** Returns the parameters that it declares. It may be given others too. */
  Set<String> parameters();

  /**
   * Checks all that needs no data, such as whether each option can be translated. Some arguments
   * may not be known yet.
   *
   * @throws Untranslatable with all that is wrong
   */
  Outline precheck(Translating terms);

  /**
   * Translates it.
   *
   * @throws Untranslatable with all that is wrong
   */
  Translation translate(Translating terms);

  /**
   * Returns what an editor can draw of a file that cannot be translated: its parameters, and its
   * steps under the other tool's types, with their hops and places. It needs no data and never
   * runs.
   */
  default Optional<Translation> sketch(Translating terms) {
    return Optional.empty();
  }

  /**
   * What can be told without translating.
   *
   * @param sets the parameters that it may hand on
   * @param calls the files that it runs, as far as they are known
   */
  record Outline(Set<String> sets, List<Path> calls) {}
}
