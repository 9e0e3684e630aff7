package dev.millrace.engine.run;

import dev.millrace.api.file.OutputFile;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.file.StagedOutput;
import dev.millrace.api.run.Task;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.plan.PlannedTransform;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A run's way to its files. The run closes it at its end, after it has committed or aborted. */
public interface RunStorage extends Closeable {
  /**
   * Waits for the runs that this one overlaps with.
   *
   * @throws CancellationException if it is cancelled first
   */
  void lock(BooleanSupplier cancelled);

  /** Starts to write a file that a transform has declared. */
  StagedOutput create(PlannedTransform transform, OutputFile file, boolean append)
      throws IOException;

  /** Returns the absolute path of a file that it can create, or its address with no secret. */
  String nameOf(OutputFile file);

  /** Returns the files that a transform has found and read while it ran, if any. */
  Optional<Dataset> filesFound(PlannedTransform transform);

  /**
   * Returns what must run once all transforms have finished, and before the commit, if anything.
   */
  default @Nullable Task lastStep() {
    return null;
  }

  SpillFile spillFile() throws IOException;

  /** Hears, after a commit, that a transform was stopped before it had read all of its files. */
  void stoppedEarly(PlannedTransform transform);
}
