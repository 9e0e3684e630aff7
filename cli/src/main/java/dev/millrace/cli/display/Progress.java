package dev.millrace.cli.display;

import dev.millrace.engine.Pipeline;
import dev.millrace.engine.file.Destination;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.run.Run;
import java.io.PrintStream;
import java.time.Duration;

/** Shows how a run is going. */
public interface Progress {
  /** Returns how long to leave between reports. */
  Duration interval();

  void show(Report report);

  /** Takes away whatever should not stay. */
  default void clear() {}

  /** Returns a live table if the launcher found a terminal that rows are not written to. */
  static Progress of(Pipeline pipeline, PrintStream out) {
    String lines = System.getProperty("millrace.terminal.lines");
    boolean rowsOnTerminal =
        Boolean.getBoolean("millrace.terminal.rows")
            && pipeline.transforms().stream()
                .flatMap(transform -> transform.destinations().stream())
                .anyMatch(Destination.Direct.class::isInstance);
    return lines == null || rowsOnTerminal
        ? new ProgressLines(out)
        : new LiveTable(out, lines.matches("[1-9][0-9]{0,3}") ? Integer.parseInt(lines) : 24);
  }

  /** Shows a run until it ends, and returns its last report. */
  default Report watch(Run run) {
    Report report = run.await(interval());
    while (report.status() == Report.Status.RUNNING) {
      show(report);
      report = run.await(interval());
    }
    clear();
    return report;
  }
}
