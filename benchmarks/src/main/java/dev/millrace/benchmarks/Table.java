package dev.millrace.benchmarks;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** The figures as text. */
final class Table {
  private Table() {}

  static String heading(int runs) {
    return String.format(
        Locale.ROOT,
        "Java %s on %s %s, %d processors. Seconds from start to exit: median (range) of %d runs.",
        System.getProperty("java.version"),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors(),
        runs);
  }

  /** Shows the results of Millrace and of its peer, in that order, and of any others. */
  static String of(Workload workload, long rows, List<Race.Result> results) {
    StringJoiner lines = new StringJoiner("\n");
    lines.add(String.format(Locale.ROOT, "\n%s, %,d rows", workload.name(), rows));
    double peer = median(results.get(1).seconds());
    results.forEach(result -> lines.add(line(result, peer)));
    double ratio = median(results.get(0).seconds()) / peer;
    lines.add(
        String.format(
            Locale.ROOT,
            "  target: at most %.1f times %s; %s",
            workload.target(),
            results.get(1).name(),
            ratio <= workload.target() ? "met" : "MISSED"));
    return lines.toString();
  }

  private static String line(Race.Result result, double peer) {
    double seconds = median(result.seconds());
    return String.format(
            Locale.ROOT,
            "  %-18s %7.3f s (%.3f to %.3f) %8.2f times %7s MB at peak",
            result.name(),
            seconds,
            Collections.min(result.seconds()),
            Collections.max(result.seconds()),
            seconds / peer,
            result.peakBytes() == 0 ? "?" : result.peakBytes() >> 20)
        + (result.querySeconds().isEmpty()
            ? ""
            : String.format(Locale.ROOT, ", %.3f s in the query", median(result.querySeconds())));
  }

  private static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
