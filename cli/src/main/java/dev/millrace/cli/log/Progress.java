package dev.millrace.cli.log;

import dev.millrace.cli.display.Figures;
import dev.millrace.cli.display.LiveTable;
import dev.millrace.engine.file.Destination;
import dev.millrace.engine.metrics.Json;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.TransformMetrics;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.engine.run.RunEvent;
import dev.millrace.engine.run.RunListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows how a pipeline is going: in a live table, or in lines that come ever less often. */
final class Progress implements RunListener {
  /** The property in which the launcher gives the height of a terminal. */
  static final String TERMINAL_LINES = "millrace.terminal.lines";

  private static final long FIRST_SECONDS = 5;
  private static final long LONGEST_SECONDS = 60;

  private final Log log;
  private final @Nullable String action;

  /** Whether other pipelines may be running, so that it cannot have the terminal to itself. */
  private final boolean inBranch;

  private final Consumer<Report> atEnd;
  private @Nullable LiveTable table;
  private long seconds = FIRST_SECONDS;

  Progress(Log log, @Nullable String action, boolean inBranch, Consumer<Report> atEnd) {
    this.log = log;
    this.action = action;
    this.inBranch = inBranch;
    this.atEnd = atEnd;
  }

  @Override
  public Duration interval() {
    return table == null ? Duration.ofSeconds(seconds) : LiveTable.INTERVAL;
  }

  @Override
  public void on(RunEvent event) {
    if (event instanceof RunEvent.Started started) {
      useTerminalFor(started.plan());
    } else if (event instanceof RunEvent.Progressed progressed) {
      if (table == null) {
        writeLine(progressed.report());
      } else {
        table.show(progressed.report());
      }
    } else if (event instanceof RunEvent.Ended ended) {
      if (table != null) {
        table.clear();
      }
      log.stream().finishLines();
      atEnd.accept(ended.report());
    }
  }

  /** Picks a live table if the launcher found a terminal that rows are not written to. */
  private void useTerminalFor(ResolvedPlan plan) {
    String lines = System.getProperty(TERMINAL_LINES);
    boolean rowsOnTerminal =
        Boolean.getBoolean("millrace.terminal.rows")
            && plan.transforms().stream()
                .flatMap(transform -> transform.effects().files().stream())
                .anyMatch(Destination.Direct.class::isInstance);
    if (lines != null && !inBranch && !rowsOnTerminal && !log.hasTimes()) {
      table =
          new LiveTable(
              System.err, lines.matches("[1-9][0-9]{0,3}") ? Integer.parseInt(lines) : 24);
    }
  }

  private void writeLine(Report report) {
    StringJoiner line = new StringJoiner("; ", Math.round(report.seconds()) + " s: ", "");
    List<Object> figures = new ArrayList<>();
    for (TransformMetrics transform : report.transforms()) {
      boolean source = transform.queueFill().isEmpty();
      if (source) {
        line.add(transform.name() + " has written " + rows(transform.written(), transform));
      } else if (report.isBottleneck(transform)) {
        line.add(transform.name() + ", the busiest, has read " + rows(transform.read(), transform));
      }
      figures.add(
          Json.object(
              "name", transform.name(), "read", transform.read(), "written", transform.written()));
    }
    log.write(
        LogEntry.info(line.toString())
            .event("progress")
            .with("action", log.hasTimes() || inBranch ? action : null)
            .with("seconds", Figures.rounded(report.seconds()))
            .with("transforms", figures));
    seconds = Math.min(LONGEST_SECONDS, seconds + FIRST_SECONDS);
  }

  private static String rows(long count, TransformMetrics transform) {
    OptionalDouble done = transform.progress();
    return Figures.count(count)
        + " rows"
        + (done.isPresent() ? " (" + Figures.percent(done.getAsDouble()) + ")" : "");
  }
}
