package dev.millrace.api.command;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells of past runs, and of schedules, in JSON. It knows only the runs of the files in a folder,
 * and changes nothing. Any number of threads can use it.
 */
public interface RunArchive {
  /**
   * Which runs are wanted. What is null or empty lets all pass.
   *
   * @param file its path from the folder
   * @param hours how long ago they may have started
   * @param skip how many of the newest to leave out of the list
   */
  record Query(
      @Nullable String job,
      @Nullable String file,
      @Nullable List<String> statuses,
      @Nullable Integer hours,
      int skip) {}

  /** Returns a list of some runs and a timeline of them all, or else a {@code problem}. */
  String runs(Path folder, Query query);

  /** Returns a run's record. */
  Optional<String> run(Path folder, String id);

  /** Returns the {@code schedules} of the folder's project, and their {@code problems}. */
  String schedules(Path folder);
}
