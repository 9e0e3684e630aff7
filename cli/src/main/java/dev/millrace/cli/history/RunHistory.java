package dev.millrace.cli.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.engine.file.OwnOutputs;
import dev.millrace.engine.metrics.Json;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The records in one folder. Any number of threads and processes can read and write it at once. */
public record RunHistory(Path folder) {
  public static final String VARIABLE = "MILLRACE_HISTORY";

  private static final List<String> RECORDS = List.of(DayFolder.RECORD);

  /**
   * Returns the one that some environment variables name, or nothing if they turn it off.
   *
   * @throws IOException if they name none, and there is no home folder
   */
  public static Optional<RunHistory> of(Map<String, String> variables) throws IOException {
    String given = variables.getOrDefault(VARIABLE, "");
    try {
      if (!given.isEmpty()) {
        return given.equalsIgnoreCase("off")
            ? Optional.empty()
            : Optional.of(new RunHistory(Path.of(given).toAbsolutePath()));
      }
      Path state = Path.of(variables.getOrDefault("XDG_STATE_HOME", ""));
      if (!state.isAbsolute()) {
        Path home = Path.of(variables.getOrDefault("HOME", ""));
        home = home.isAbsolute() ? home : Path.of(System.getProperty("user.home", ""));
        if (!home.isAbsolute() || !home.toFile().isDirectory()) {
          throw new IOException("there is no home folder");
        }
        state = home.resolve(".local").resolve("state");
      }
      return Optional.of(new RunHistory(state.resolve("millrace").resolve("history")));
    } catch (InvalidPathException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Returns how records name a pipeline's or a workflow's file. */
  public static String nameOf(Path file) {
    return OwnOutputs.real(file).toString();
  }

  /** Puts a failure to read or write into words. */
  public static String causeOf(Throwable failure) {
    if (failure instanceof FileSystemException file && file.getReason() == null) {
      return file.getFile()
          + (failure instanceof AccessDeniedException
              ? ": permission denied"
              : failure instanceof NoSuchFileException
                  ? ": no such file or folder"
                  : failure instanceof NotDirectoryException
                      ? ": it is not a folder"
                      : ": it is in the way");
    }
    return requireNonNullElse(failure.getMessage(), failure.toString());
  }

  /** Returns at most so many of the runs that pass a filter, newest first. */
  public List<RunSummary> newest(RunFilter filter, int limit) throws IOException {
    List<RunSummary> found = new ArrayList<>();
    if (limit > 0) {
      visit(filter, run -> found.add(run) && found.size() < limit);
    }
    return found;
  }

  /** Shows a visitor the runs that pass a filter, newest first, for as long as it wants more. */
  void visit(RunFilter filter, Predicate<RunSummary> wantsMore) throws IOException {
    Instant since = filter.since();
    long earliest = since == null ? 0 : since.toEpochMilli();
    for (DayFolder day : newestDays()) {
      if (day.day() < earliest / RecordText.MILLIS_A_DAY) {
        return;
      }
      List<String> ids = day.ids(RECORDS);
      Map<String, RunSummary> indexed = RunIndex.read(day.index());
      List<RunSummary> passed = new ArrayList<>();
      for (String id : ids) {
        if (since == null || DayFolder.millisOf(id) >= earliest) {
          RunSummary run = indexed.get(id);
          run = run != null ? run : RunRecord.read(day, id).map(RunRecord::summary).orElse(null);
          if (run != null && filter.passes(run)) {
            passed.add(run);
          }
        }
      }
      passed.sort((one, other) -> other.id().compareTo(one.id()));
      for (RunSummary run : passed) {
        if (!wantsMore.test(run)) {
          return;
        }
      }
    }
  }

  /** Returns what a listing tells of a run that has ended, even if its record is damaged. */
  Optional<RunSummary> listed(String id) {
    return Optional.ofNullable(RunIndex.read(DayFolder.of(folder, id).index()).get(id));
  }

  /** Returns the whole record of the run with an id. */
  public Optional<RunRecord> find(String id) {
    return DayFolder.isId(id) ? RunRecord.read(DayFolder.of(folder, id), id) : Optional.empty();
  }

  /** Gives a run whose process has ended the status and error that only its starter knows. */
  public void amend(RunRecord run, RunStatus status, String error) throws IOException {
    RunSummary old = run.summary();
    RunSummary amended =
        new RunSummary(
            old.id(),
            status,
            requireNonNullElse(old.ended(), Instant.now()),
            old.file(),
            old.job(),
            old.environment(),
            old.rowsRead(),
            old.rowsWritten(),
            error);
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    run.json().entries().forEach((key, node) -> json.put(key, node.value()));
    json.remove("continuedBy");
    json.putAll(RunRecord.headOf(amended));
    json.put("error", error);
    DayFolder day = DayFolder.of(folder, old.id());
    Path staged = day.file(old.id(), DayFolder.STAGED);
    // A run that was killed may have left one.
    Files.deleteIfExists(staged);
    PrivateFiles.replace(
        day.file(old.id(), DayFolder.RECORD), staged, Json.of(json).getBytes(UTF_8));
    RunIndex.append(day.index(), amended);
  }

  /** Returns the ids that start or end with some text, newest first. */
  public List<String> idsLike(String part) throws IOException {
    List<String> found = new ArrayList<>();
    for (DayFolder day :
        DayFolder.isId(part) ? List.of(DayFolder.of(folder, part)) : newestDays()) {
      for (String id : day.ids(RECORDS)) {
        if (id.startsWith(part) || id.endsWith(part)) {
          found.add(id);
        }
      }
    }
    found.sort(Collections.reverseOrder());
    return found;
  }

  private List<DayFolder> newestDays() throws IOException {
    List<DayFolder> days = DayFolder.allIn(folder);
    Collections.reverse(days);
    return days;
  }
}
