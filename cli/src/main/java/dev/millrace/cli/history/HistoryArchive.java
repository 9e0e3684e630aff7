package dev.millrace.cli.history;

import dev.millrace.api.command.RunArchive;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Function;

/**
 * The history that this process would write.
 *
 * @param schedulesOf gives those of a folder, as they are written or as they stand in a server
 */
public record HistoryArchive(InstantSource clock, Function<Path, String> schedulesOf)
    implements RunArchive {
  @Override
  public String runs(Path folder, Query query) {
    return new FolderRuns(System.getenv(), folder).overview(query, clock.instant());
  }

  @Override
  public Optional<String> run(Path folder, String id) {
    return new FolderRuns(System.getenv(), folder).record(id, clock.instant());
  }

  @Override
  public String schedules(Path folder) {
    return schedulesOf.apply(folder);
  }
}
