package dev.millrace.cli.tests;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * How one test came out.
 *
 * @param message empty if it passed
 */
public record TestResult(Path file, String name, Verdict verdict, String message, double seconds) {
  /** From the best to the worst. */
  public enum Verdict {
    PASSED,
    FAILED,
    /** The test or the pipeline has a mistake, so there is no result to compare. */
    REFUSED
  }

  /** Returns a line that counts results. */
  public static String summary(List<TestResult> results) {
    return Stream.of(Verdict.values())
        .filter(verdict -> verdict == Verdict.PASSED || count(results, verdict) > 0)
        .map(verdict -> count(results, verdict) + " " + verdict.name().toLowerCase(Locale.ROOT))
        .collect(joining(", ", "", "."));
  }

  static long count(List<TestResult> results, Verdict verdict) {
    return results.stream().filter(result -> result.verdict == verdict).count();
  }

  @Override
  public String toString() {
    return "%-7s %s: %s\n%s"
        .formatted(verdict == Verdict.PASSED ? "passed" : verdict, file, name, message.indent(4));
  }
}
