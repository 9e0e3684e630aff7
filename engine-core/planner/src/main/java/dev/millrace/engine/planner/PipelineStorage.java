package dev.millrace.engine.planner;

import dev.millrace.api.file.OutputFile;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.file.StagedOutput;
import dev.millrace.api.run.Task;
import dev.millrace.engine.file.DataFiles;
import dev.millrace.engine.file.Folder;
import dev.millrace.engine.file.PackedOutput;
import dev.millrace.engine.file.TemporaryFile;
import dev.millrace.engine.lock.HeldLocks;
import dev.millrace.engine.lock.WantedLocks;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.plan.Effects;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.position.Positions;
import dev.millrace.engine.run.RunStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One pipeline's files and locks, as its run uses them.
 *
 * @param ownsLocks false in a child, whose locks last as long as the outermost run
 */
public record PipelineStorage(
    DataFiles files,
    WantedLocks locks,
    @Nullable Positions positions,
    @Nullable Task lastStep,
    boolean ownsLocks,
    Path temporaryFolder)
    implements RunStorage {
  /** Makes that of a run that keeps no positions, as in a cluster. */
  public PipelineStorage(
      DataFiles files, WantedLocks locks, boolean ownsLocks, Path temporaryFolder) {
    this(files, locks, null, null, ownsLocks, temporaryFolder);
  }

  @Override
  public void lock(BooleanSupplier cancelled) {
    locks.acquire(cancelled);
    if (positions != null) {
      positions.open(false);
    }
  }

  @Override
  public StagedOutput create(PlannedTransform transform, OutputFile file, boolean append)
      throws IOException {
    Effects declared = transform.effects();
    if (file instanceof PackedOutput packed
        && (declared.files().stream().anyMatch(each -> each == packed.file())
            || declared.folders().stream()
                .anyMatch(each -> ((Folder) each).holds(packed.file())))) {
      return packed.create(files, append);
    }
    throw new IllegalArgumentException("not a file that this transform declared while planning");
  }

  @Override
  public String nameOf(OutputFile file) {
    return FileDatasets.nameOf(file);
  }

  @Override
  public Optional<Dataset> filesFound(PlannedTransform transform) {
    return FileDatasets.found(transform.name(), files.foundBy(transform.name()));
  }

  @Override
  public SpillFile spillFile() throws IOException {
    return new TemporaryFile(temporaryFolder);
  }

  @Override
  public void stoppedEarly(PlannedTransform transform) {
    files.stoppedEarly(transform.name());
  }

  @Override
  public void close() {
    try (HeldLocks unused = ownsLocks ? locks.held() : null) {
      files.close();
    }
  }
}
