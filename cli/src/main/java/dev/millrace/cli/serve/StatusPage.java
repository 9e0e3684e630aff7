package dev.millrace.cli.serve;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.settings.Html;
import dev.millrace.cli.history.RunDescription;
import dev.millrace.cli.history.RunFilter;
import dev.millrace.cli.history.RunHistory;
import dev.millrace.cli.history.RunStatus;
import dev.millrace.cli.history.RunSummary;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The page for a build without the studio, and for a browser without scripts. It escapes all that
 * it is given.
 */
record StatusPage(Path project, Optional<RunHistory> history) {
  static final String RUNS = "runs/";

  private static final Duration LOOKS_BACK = Duration.ofDays(7);
  private static final int MOST_READ = 100_000;
  private static final int MOST_RUNS = 50;
  private static final int MOST_FAILURES = 20;
  private static final String STYLE =
      """
      :root { color-scheme: light dark; }
      body { font: 15px/1.4 system-ui, sans-serif; margin: 2rem; }
      h1 { font-size: 1.4rem; margin-bottom: 0; } h2 { font-size: 1.1rem; margin-top: 2rem; }
      table { border-collapse: collapse; }
      th, td { text-align: left; vertical-align: top; padding: .3rem 1.2rem .3rem 0; white-space: nowrap; }
      td { border-top: 1px solid #8884; }
      .number { text-align: right; font-variant-numeric: tabular-nums; }
      .text, pre { white-space: pre-wrap; overflow-wrap: anywhere; } .text { min-width: 16rem; }
      .good { color: #1a8038; } .bad { color: #d1242f; font-weight: 600; }
      @media (prefers-color-scheme: dark) { .good { color: #56d364; } .bad { color: #ff7b72; } }
      """;

  String overview(ServerStatus status, List<String> problems, Instant now) {
    return page("Schedules of " + project.getFileName(), tables(status, problems, now));
  }

  String tables(ServerStatus status, List<String> problems, Instant now) {
    // Times are easiest to compare in the zone that the schedules are written in.
    List<ZoneId> zones =
        status.jobs().stream().map(job -> job.schedule().keys().zone()).distinct().toList();
    ZoneId zone = zones.size() == 1 ? zones.get(0) : ZoneOffset.UTC;
    StringBuilder html = new StringBuilder();
    html.append(tag("p", "", project + ", at " + TimeText.of(now, zone)));
    problems.forEach(problem -> html.append(tag("p", "bad text", problem)));
    html.append(tag("h2", "", "Jobs"))
        .append(
            table(
                status.jobs().stream().map(job -> row(job, zone)),
                "Job",
                "Environment",
                "When",
                "Now",
                "Next",
                "Last run",
                "Result",
                "Last success"));
    try {
      List<RunSummary> runs = recentRuns(now);
      List<RunSummary> failures = runs.stream().filter(run -> isBad(run.status())).toList();
      if (!failures.isEmpty()) {
        html.append(section("Failures in the last 7 days", failures, MOST_FAILURES, zone));
      }
      html.append(section("Runs in the last 7 days", runs, MOST_RUNS, zone));
    } catch (IOException e) {
      html.append(tag("p", "bad", "The runs cannot be shown: " + RunHistory.causeOf(e)));
    }
    return html.toString();
  }

  private List<RunSummary> recentRuns(Instant now) throws IOException {
    String folder = RunHistory.nameOf(project) + File.separator;
    return history
        .orElseThrow(() -> new IOException("the history is off"))
        .newest(RunFilter.ALL.withSince(now.minus(LOOKS_BACK)), MOST_READ)
        .stream()
        .filter(run -> run.file().startsWith(folder))
        .toList();
  }

  private static boolean isBad(RunStatus status) {
    return status != RunStatus.SUCCEEDED && status != RunStatus.RUNNING;
  }

  private static String row(JobStatus job, ZoneId zone) {
    JobSchedule schedule = job.schedule();
    JobState.EndedRun last = job.last();
    String now = job.standby() ? "with another server" : job.running() > 0 ? "running" : "waiting";
    return cell(schedule.name())
        + cell(schedule.environment())
        + cell(schedule.trigger())
        + (job.late() ? tag("td", "bad", now + ", late") : cell(now))
        + cell(job.next() == null ? null : TimeText.of(job.next(), schedule.keys().zone()))
        + (last == null
            ? cell(null) + cell(null)
            : link(last.id(), TimeText.of(last.started(), zone))
                + tag(
                    "td",
                    last.succeeded() ? "good" : "bad",
                    last.succeeded() ? "succeeded" : "failed"))
        + cell(job.lastSuccess() == null ? null : TimeText.of(job.lastSuccess(), zone));
  }

  private String section(String title, List<RunSummary> runs, int most, ZoneId zone) {
    Path folder = Path.of(RunHistory.nameOf(project));
    return tag(
            "h2",
            "",
            title + (runs.size() > most ? ": the newest " + most + " of " + runs.size() : ""))
        + (runs.isEmpty()
            ? tag("p", "", "None.")
            : table(
                runs.stream().limit(most).map(run -> row(run, folder, zone)),
                "Started",
                "Job",
                "Environment",
                "File",
                "Status",
                "Took",
                "Rows read",
                "Rows written",
                "Error"));
  }

  private static String row(RunSummary run, Path folder, ZoneId zone) {
    Instant ended = run.ended();
    return link(run.id(), TimeText.of(run.started(), zone))
        + cell(run.job())
        + cell(run.environment())
        + cell(run.file().substring(folder.toString().length() + 1))
        + tag("td", isBad(run.status()) ? "bad" : "good", run.status().toString())
        + cell(ended == null ? null : TimeText.of(Duration.between(run.started(), ended)))
        + tag(
            "td", "number", ended == null ? "" : String.format(Locale.ROOT, "%,d", run.rowsRead()))
        + tag(
            "td",
            "number",
            ended == null ? "" : String.format(Locale.ROOT, "%,d", run.rowsWritten()))
        + tag("td", "text", requireNonNullElse(run.error(), ""));
  }

  /** Returns nothing unless it is a run of this project. */
  Optional<String> run(String id, Instant now) {
    String folder = RunHistory.nameOf(project) + File.separator;
    return history
        .flatMap(records -> records.find(id))
        .filter(run -> run.summary().file().startsWith(folder))
        .map(
            run ->
                page(
                    "Run " + id,
                    "<p><a href=\"../\">All jobs</a></p>\n"
                        + tag("pre", "", RunDescription.of(run, now))));
  }

  private static String page(String title, String body) {
    return """
        <!DOCTYPE html>
        <html lang="en"><head><meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        %s<style>%s</style></head>
        <body>%s%s</body></html>
        """
        .formatted(tag("title", "", title), STYLE, tag("h1", "", title), body);
  }

  private static String table(Stream<String> rows, String... heads) {
    return "<table><tr>"
        + Stream.of(heads)
            .map(head -> tag("th", head.startsWith("Rows") ? "number" : "", head))
            .collect(joining())
        + "</tr>\n"
        + rows.map(row -> "<tr>" + row + "</tr>\n").collect(joining())
        + "</table>\n";
  }

  private static String link(String id, String text) {
    return id.isEmpty()
        ? cell(text)
        : "<td><a href=\"%s%s\">%s</a></td>".formatted(RUNS, Html.escape(id), Html.escape(text));
  }

  private static String cell(@Nullable String text) {
    return tag("td", "", requireNonNullElse(text, ""));
  }

  private static String tag(String name, String style, String text) {
    return "<%s%s>%s</%1$s>"
        .formatted(name, style.isEmpty() ? "" : " class=\"" + style + "\"", Html.escape(text));
  }
}
