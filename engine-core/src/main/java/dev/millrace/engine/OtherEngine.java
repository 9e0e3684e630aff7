package dev.millrace.engine;

import dev.millrace.api.settings.Argument;
import dev.millrace.engine.metrics.Report;
import java.nio.file.Path;
import java.util.Map;

/** Runs pipelines somewhere other than on this process's threads. */
public interface OtherEngine {
  /**
   * A pipeline to run.
   *
   * @param reserved files that it may neither read nor write, each with whoever will write it
   */
  record Submission(Path file, Map<String, Argument> arguments, Map<Path, String> reserved) {}

  /**
   * Plans it, and runs it to its end. An interrupt cancels it, and is passed on.
   *
   * @throws RefusedException if it cannot run there
   */
  Report run(Submission submission);
}
