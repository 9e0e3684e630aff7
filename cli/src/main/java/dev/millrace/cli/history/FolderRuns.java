package dev.millrace.cli.history;

import static dev.millrace.engine.metrics.Json.object;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.command.RunArchive;
import dev.millrace.engine.metrics.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The runs of the files in one folder, as the page on runs asks for them. */
public final class FolderRuns {
  private static final int LISTED = 50;
  private static final int MOST_CHOICES = 500;

  private final Map<String, String> variables;
  private final String prefix;

  /** Takes the environment's variables, which say where the history is. */
  public FolderRuns(Map<String, String> variables, Path folder) {
    this.variables = variables;
    String name = RunHistory.nameOf(folder);
    prefix = name.endsWith(File.separator) ? name : name + File.separator;
  }

  /** Reads a day at a time, so its memory does not grow with the history. */
  public String overview(RunArchive.Query query, Instant now) {
    try {
      Optional<RunHistory> history = RunHistory.of(variables);
      if (history.isEmpty()) {
        return Json.of(object("off", true));
      }
      Integer hours = query.hours();
      Overview overview = new Overview(query, now);
      history
          .get()
          .visit(
              RunFilter.ALL.withSince(hours == null ? null : now.minus(Duration.ofHours(hours))),
              run -> {
                if (mayBeOwn(run)) {
                  overview.add(run);
                }
                return true;
              });
      return Json.of(overview.tree());
    } catch (IOException e) {
      return Json.of(object("problem", "The history cannot be read: " + RunHistory.causeOf(e)));
    }
  }

  /** Returns a run's record, less what only a restart needs. */
  public Optional<String> record(String id, Instant now) {
    RunHistory history;
    try {
      history = RunHistory.of(variables).orElse(null);
    } catch (IOException toldByTheOverview) {
      return Optional.empty();
    }
    RunRecord record = history == null ? null : history.find(id).orElse(null);
    if (history == null || record == null) {
      return Optional.empty();
    }
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    RunSummary run = record.summary();
    if (run.status() == RunStatus.UNKNOWN) {
      json.put("unreadable", run.error());
      run = history.listed(id).orElse(run);
      json.put("error", run.status() == RunStatus.UNKNOWN ? null : run.error());
    } else {
      record.json().entries().forEach((key, node) -> json.put(key, node.value()));
      json.keySet().removeAll(List.of("restart", "sources"));
      json.values().removeIf(value -> value == null);
    }
    Map<String, Object> head = treeOf(run, now);
    head.remove("error");
    json.putAll(head);
    json.put("folder", prefix);
    return mayBeOwn(run) ? Optional.of(Json.of(json)) : Optional.empty();
  }

  /** Nothing tells whose a damaged record was, and it gives nothing away. */
  private boolean mayBeOwn(RunSummary run) {
    return run.file().startsWith(prefix) || run.status() == RunStatus.UNKNOWN;
  }

  private String fileOf(RunSummary run) {
    return run.file().startsWith(prefix) ? run.file().substring(prefix.length()) : "";
  }

  private Map<String, Object> treeOf(RunSummary run, Instant now) {
    Instant ended = run.ended();
    Instant until = run.status() == RunStatus.RUNNING ? now : ended;
    return object(
        "id", run.id(),
        "status", run.status(),
        "started", run.started().toEpochMilli(),
        "ended", until == null ? null : until.toEpochMilli(),
        "file", fileOf(run),
        "job", run.job(),
        "environment", run.environment(),
        "rowsRead", ended == null ? null : run.rowsRead(),
        "rowsWritten", ended == null ? null : run.rowsWritten(),
        "error", run.error());
  }

  /** Takes the runs of a period, newest first. */
  private final class Overview {
    private final RunArchive.Query query;
    private final Instant now;
    private final RunTimeline timeline;
    private final Map<String, RunSummary> lastOfJobs = new LinkedHashMap<>();
    private final Map<String, RunSummary> lastOfFiles = new LinkedHashMap<>();
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private final List<Object> listed = new ArrayList<>();
    private long total;

    Overview(RunArchive.Query query, Instant now) {
      this.query = query;
      this.now = now;
      timeline = new RunTimeline(now);
    }

    void add(RunSummary run) {
      String job = run.job();
      String file = fileOf(run);
      offer(lastOfJobs, requireNonNullElse(job, ""), run);
      offer(lastOfFiles, file, run);
      if (!passes(query.job(), job) || !passes(query.file(), file)) {
        return;
      }
      String status = run.status().toString();
      counts.merge(status, 1L, Long::sum);
      List<String> statuses = requireNonNullElse(query.statuses(), List.of());
      if (statuses.isEmpty() || statuses.contains(status)) {
        // One file's runs belong together, whoever has started them.
        timeline.add(job == null || query.file() != null ? null : job, file, run);
        if (total++ >= query.skip() && listed.size() < LISTED) {
          listed.add(treeOf(run, now));
        }
      }
    }

    private static boolean passes(@Nullable String wanted, @Nullable String name) {
      return wanted == null || wanted.isEmpty() || wanted.equals(name);
    }

    private static void offer(Map<String, RunSummary> choices, String name, RunSummary run) {
      if (!name.isEmpty() && choices.size() < MOST_CHOICES) {
        choices.putIfAbsent(name, run);
      }
    }

    Map<String, Object> tree() {
      return object(
          "jobs", lastOfJobs.values().stream().map(run -> treeOf(run, now)).toList(),
          "files", List.copyOf(lastOfFiles.keySet()),
          "counts", counts,
          "total", total,
          "pageSize", LISTED,
          "runs", listed,
          "timeline", timeline.tree());
    }
  }
}
