package dev.millrace.benchmarks;

import static dev.millrace.benchmarks.Program.DUCKDB;
import static dev.millrace.benchmarks.Program.EMPTY_JVM;
import static dev.millrace.benchmarks.Program.MILLRACE;
import static dev.millrace.benchmarks.Program.withCopies;
import static dev.millrace.benchmarks.Program.withHeap;
import static dev.millrace.benchmarks.Program.withPlugin;
import static dev.millrace.benchmarks.Target.atMost;
import static dev.millrace.benchmarks.Target.faster;
import static dev.millrace.benchmarks.Target.rowsASecond;

import java.util.List;
import java.util.stream.Stream;

/**
 * One thing to time: every program that its targets name runs the job.
 *
 * @param name what the user picks it by
 */
record Workload(String name, Job job, List<Target> targets) {
  /** The numbers of copies in which the script runs. */
  static final List<Integer> COPIES = List.of(1, 2, 4, 8, 16, 32);

  private static final List<Program> FIXED =
      COPIES.stream().map(copies -> withCopies(copies.toString())).toList();

  private static final Target AS_HOP_FILE = atMost(1.5, Program.HOP_FILE, MILLRACE);

  static final List<Workload> ALL =
      List.of(
          of("start", Job.TEN_ROWS, atMost(12, MILLRACE, EMPTY_JVM)),
          of("start-200-jars", Job.TEN_ROWS, atMost(1.2, SpareJars.PROGRAM, MILLRACE)),
          of("workflow", Job.TEN_ROWS, atMost(5, LongWorkflow.PROGRAM, MILLRACE)),
          of("distribute", Job.DISTRIBUTE, atMost(35, MILLRACE, EMPTY_JVM), AS_HOP_FILE),
          of("copy", Job.COPY, atMost(35, MILLRACE, EMPTY_JVM), AS_HOP_FILE),
          of("sort", Job.SORT, atMost(1.5, MILLRACE, DUCKDB), AS_HOP_FILE),
          of("sort-text", Job.SORT_TEXT, atMost(1.5, MILLRACE, DUCKDB), AS_HOP_FILE),
          of("sort-256m", Job.SORT, atMost(2, withHeap("256m"), MILLRACE)),
          of("report", Job.REPORT, atMost(1.5, MILLRACE, DUCKDB), AS_HOP_FILE),
          of("convert", Job.CONVERT, atMost(1.5, MILLRACE, DUCKDB), AS_HOP_FILE),
          of("spark-report", Job.REPORT, atMost(1.5, Program.ON_SPARK, Program.SPARK_SQL)),
          of("spark-sort", Job.SORT, atMost(1.5, Program.ON_SPARK, Program.SPARK_SQL)),
          of("load", Job.LOAD, atMost(1.6, MILLRACE, Program.PSQL)),
          of(
              "script",
              Job.SCRIPT,
              faster(1.7, withCopies("2"), withCopies("1")),
              atMost(1.15, withCopies("32"), FIXED),
              atMost(1.15, withCopies("auto"), FIXED)),
          of(
              "row-interface",
              Job.ARITHMETIC,
              rowsASecond(
                  20_000_000, withPlugin("row-arithmetic"), withPlugin("batch-arithmetic"))));

  private static Workload of(String name, Job job, Target... targets) {
    return new Workload(name, job, List.of(targets));
  }

  /** Returns the peers, and then the other programs that have a target. */
  List<Program> programs() {
    return Stream.concat(
            targets.stream().flatMap(target -> target.peers().stream()),
            targets.stream().map(Target::subject))
        .distinct()
        .toList();
  }
}
