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
          of("start", Job.TEN_ROWS, atMost(8.5, MILLRACE, EMPTY_JVM)),
          of("start-200-jars", Job.TEN_ROWS, atMost(1.2, SpareJars.PROGRAM, MILLRACE)),
          of("workflow", Job.TEN_ROWS, atMost(5, LongWorkflow.PROGRAM, MILLRACE)),
          of(
              "history",
              Job.HISTORY,
              Target.within(1, PastRuns.NEWEST, EMPTY_JVM),
              Target.within(1, PastRuns.OLDEST, EMPTY_JVM),
              Target.within(1, PastRuns.TABLE, EMPTY_JVM),
              Target.within(1, PastRuns.JSON, EMPTY_JVM)),
          of("distribute", Job.DISTRIBUTE, atMost(35, MILLRACE, EMPTY_JVM), AS_HOP_FILE),
          of("copy", Job.COPY, atMost(35, MILLRACE, EMPTY_JVM), AS_HOP_FILE),
          onFile("sort", Job.SORT, 1.2),
          onFile("sort-text", Job.SORT_TEXT, 1.2),
          onFile("report", Job.REPORT, 0.9),
          onFile("convert", Job.CONVERT, 1.2),
          of("sort-256m", Job.SORT, atMost(2, withHeap("256m"), MILLRACE)),
          shaped("wide", Job.WIDE),
          shaped("long-text", Job.SORT.on(Shape.LONG_TEXT)),
          shaped("quoted", Job.CONVERT.on(Shape.QUOTED)),
          shaped("nulls", Job.CONVERT.on(Shape.NULLS)),
          shaped("skewed", Job.SORT.on(Shape.SKEWED)),
          shaped("sorted", Job.SORT.on(Shape.SORTED)),
          shaped("reversed", Job.SORT.on(Shape.REVERSED)),
          shaped("groups", Job.GROUPS),
          shaped("join", Job.JOIN),
          tenfold(Job.SORT),
          tenfold(Job.SORT_TEXT),
          tenfold(Job.REPORT),
          tenfold(Job.CONVERT),
          tpch("pricing"),
          tpch("forecast"),
          tpch("shipping"),
          tpch("top"),
          tpch("volume"),
          tpch("modes"),
          tpch("promotion"),
          largeTpch("pricing"),
          largeTpch("forecast"),
          largeTpch("shipping"),
          largeTpch("top"),
          of("json", Job.JSON, atMost(1.2, MILLRACE, DUCKDB)),
          of("to-parquet", Job.TO_PARQUET, atMost(1.2, MILLRACE, DUCKDB)),
          of("xml", Job.XML, atMost(2, withHeap("128m"), Program.BARE_STAX)),
          of("requests", Job.REQUESTS, atMost(1.2, MILLRACE, Program.IDEAL)),
          new Workload("s3-report", Job.REPORT, Bucket.againstDownloads()),
          of(
              "s3-forecast",
              Job.onTpch("forecast", Job.Source.TPCH),
              Target.beside(Program.COUNTED_FROM_S3, MILLRACE)),
          of("spark-report", Job.REPORT, atMost(1.5, Program.ON_SPARK, Program.SPARK_SQL)),
          of("spark-sort", Job.SORT, atMost(1.5, Program.ON_SPARK, Program.SPARK_SQL)),
          of("spark-parquet", Job.REWRITE, atMost(1.2, Program.ON_SPARK, Program.SPARK_SQL)),
          of("load", Job.LOAD, atMost(1.6, MILLRACE, Program.PSQL)),
          of("export", Job.EXPORT, Target.beside(MILLRACE, Program.PSQL_TO)),
          of(
              "replicate",
              Job.REPLICATE,
              atMost(1.5, Replicas.FIRST, Replicas.PG_DUMP),
              atMost(1.5, Replicas.AGAIN, Replicas.PG_DUMP)),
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

  /** Makes one that holds Millrace to DuckDB's time, with its copies and without them. */
  private static Workload onFile(String name, Job job, double times) {
    return of(
        name,
        job,
        atMost(times, MILLRACE, DUCKDB),
        atMost(times, Program.DEFAULTS, DUCKDB),
        AS_HOP_FILE);
  }

  private static Workload tpch(String query) {
    return of(query, Job.onTpch(query, Job.Source.TPCH), atMost(2, MILLRACE, DUCKDB));
  }

  private static Workload largeTpch(String query) {
    return of(
        query + "-large",
        Job.onTpch(query, Job.Source.LARGE_TPCH),
        atMost(3, withHeap("1g"), DUCKDB));
  }

  private static Workload shaped(String name, Job job) {
    return of(name, job, atMost(2, MILLRACE, DUCKDB));
  }

  private static Workload tenfold(Job job) {
    return of(job.pipeline() + "-tenfold", job, atMost(13, Program.TENFOLD, MILLRACE));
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
