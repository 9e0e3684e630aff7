package dev.millrace.cli.serve;

import static dev.millrace.engine.metrics.Json.object;

import dev.millrace.engine.definition.Project;
import dev.millrace.engine.metrics.Json;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's schedules, for the page on runs. */
public final class ScheduleJson {
  private static final int TIMES = 3;

  private ScheduleJson() {}

  /** Returns them as the project's file states them, whether or not anything serves them. */
  public static String written(Path folder, Instant now) {
    try {
      List<JobSchedule> schedules =
          Project.find(folder).map(project -> ScheduleReader.read(project, null)).orElse(List.of());
      return Json.of(
          object(
              "schedules",
                  schedules.stream()
                      .map(
                          each ->
                              treeOf(each, each.times() == null ? null : each.times().after(now)))
                      .toList(),
              "problems", List.of()));
    } catch (RefusedException e) {
      return Json.of(
          object("schedules", List.of(), "problems", List.of(String.valueOf(e.getMessage()))));
    }
  }

  /** Returns them as they stand in this server. */
  static String served(ServerStatus status, ServeClock clock) {
    return Json.of(
        object(
            "schedules", status.jobs().stream().map(ScheduleJson::treeOf).toList(),
            "problems", status.problems(clock)));
  }

  private static Map<String, Object> treeOf(JobStatus job) {
    JobState.EndedRun last = job.last();
    Map<String, Object> json = treeOf(job.schedule(), job.next());
    json.put("state", job.standby() ? "standby" : job.running() > 0 ? "running" : "waiting");
    json.put("late", job.late());
    if (last != null) {
      json.put(
          "last",
          object(
              "id", last.id(),
              "started", last.started().toEpochMilli(),
              "status", last.succeeded() ? "succeeded" : "failed"));
    }
    if (job.lastSuccess() != null) {
      json.put("lastSuccess", job.lastSuccess().toEpochMilli());
    }
    return json;
  }

  private static Map<String, Object> treeOf(JobSchedule schedule, @Nullable Instant next) {
    CronTimes times = schedule.times();
    return object(
        "name", schedule.name(),
        "environment", schedule.environment(),
        "file", schedule.keys().file().text(),
        "when", schedule.trigger(),
        "next",
            times == null || next == null
                ? List.of()
                : Stream.iterate(next, times::after)
                    .limit(TIMES)
                    .map(Instant::toEpochMilli)
                    .toList());
  }
}
