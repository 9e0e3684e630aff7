package dev.millrace.cli.installation;

import dev.millrace.api.command.RunArchive;
import dev.millrace.cli.history.FolderRuns;
import dev.millrace.cli.serve.ScheduleJson;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** The history that this process would write, and the schedules as they are written. */
final class LocalRunArchive implements RunArchive {
  @Override
  public String runs(Path folder, Query query) {
    return new FolderRuns(System.getenv(), folder).overview(query, Instant.now());
  }

  @Override
  public Optional<String> run(Path folder, String id) {
    return new FolderRuns(System.getenv(), folder).record(id, Instant.now());
  }

  @Override
  public String schedules(Path folder) {
    return ScheduleJson.written(folder, Instant.now());
  }
}
