package dev.millrace.cli.serve;

import dev.millrace.api.command.RunArchive;
import dev.millrace.cli.history.FolderRuns;
import java.nio.file.Path;
import java.util.Optional;

/** The history, and the schedules as they stand in this server. */
record ServedArchive(ServerStatus status, ServeClock clock) implements RunArchive {
  @Override
  public String runs(Path folder, Query query) {
    return new FolderRuns(System.getenv(), folder).overview(query, clock.now());
  }

  @Override
  public Optional<String> run(Path folder, String id) {
    return new FolderRuns(System.getenv(), folder).record(id, clock.now());
  }

  @Override
  public String schedules(Path folder) {
    return ScheduleJson.served(status, clock);
  }
}
