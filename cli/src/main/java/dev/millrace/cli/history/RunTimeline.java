package dev.millrace.cli.history;

import static dev.millrace.engine.metrics.Json.object;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs over time, with a lane for each job or file. Those that a screen could not tell apart share
 * a mark, so it has a bounded size however many there are.
 */
final class RunTimeline {
  private static final int MOST_LANES = 30;
  private static final int MOST_MARKS = 150;

  private record Lane(@Nullable String job, @Nullable String file) {}

  /**
   * Some runs that are next to each other.
   *
   * @param shown the one that most needs a look, and of those the newest
   * @param ended how many have a duration and rows, which are summed
   */
  private record Mark(
      RunSummary shown,
      long from,
      long to,
      int runs,
      int ended,
      long millis,
      long read,
      long written) {
    Mark plus(Mark other) {
      int order = Integer.compare(urgency(shown), urgency(other.shown));
      return new Mark(
          (order == 0 ? shown.id().compareTo(other.shown.id()) : order) > 0 ? shown : other.shown,
          Math.min(from, other.from),
          Math.max(to, other.to),
          runs + other.runs,
          ended + other.ended,
          millis + other.millis,
          read + other.read,
          written + other.written);
    }

    private static int urgency(RunSummary run) {
      return switch (run.status()) {
        case SUCCEEDED -> 0;
        case RUNNING -> 1;
        case CANCELLED, UNKNOWN -> 2;
        case FAILED, REFUSED, KILLED -> 3;
      };
    }

    Map<String, Object> tree() {
      Map<String, Object> json =
          object("id", shown.id(), "status", shown.status(), "from", from, "to", to, "runs", runs);
      if (ended > 0) {
        json.put(
            "mean",
            object(
                "seconds", millis / 1000.0 / ended,
                "read", (double) read / ended,
                "written", (double) written / ended));
      }
      return json;
    }
  }

  private final Instant now;
  private final Map<Lane, SortedMap<Long, Mark>> lanes = new LinkedHashMap<>();
  private long newest;
  private long millisOfMark = 1;
  private long leftOut;

  RunTimeline(Instant now) {
    this.now = now;
  }

  /** Takes the runs newest first. One without a job goes in the lane of its file. */
  void add(@Nullable String job, String file, RunSummary run) {
    Lane lane = new Lane(job, job == null ? file : null);
    if (lanes.size() == MOST_LANES && !lanes.containsKey(lane)) {
      leftOut++;
      return;
    }
    long from = run.started().toEpochMilli();
    newest = Math.max(newest, from);
    while ((newest - from) / millisOfMark >= MOST_MARKS) {
      millisOfMark *= 2;
      lanes.replaceAll((any, marks) -> regrouped(marks));
    }
    Instant end = run.ended();
    long to =
        end != null
            ? end.toEpochMilli()
            : run.status() == RunStatus.RUNNING ? now.toEpochMilli() : from;
    put(
        end == null
            ? new Mark(run, from, Math.max(from, to), 1, 0, 0, 0, 0)
            : new Mark(run, from, to, 1, 1, to - from, run.rowsRead(), run.rowsWritten()),
        lanes.computeIfAbsent(lane, absent -> new TreeMap<>()));
  }

  private SortedMap<Long, Mark> regrouped(SortedMap<Long, Mark> marks) {
    SortedMap<Long, Mark> fewer = new TreeMap<>();
    marks.values().forEach(mark -> put(mark, fewer));
    return fewer;
  }

  private void put(Mark mark, SortedMap<Long, Mark> marks) {
    marks.merge(mark.from() / millisOfMark, mark, Mark::plus);
  }

  Map<String, Object> tree() {
    List<Map<String, Object>> all =
        lanes.entrySet().stream()
            .map(
                lane ->
                    object(
                        "job", lane.getKey().job(),
                        "file", lane.getKey().file(),
                        "marks", lane.getValue().values().stream().map(Mark::tree).toList()))
            .toList();
    return object("lanes", all, "leftOut", leftOut);
  }
}
