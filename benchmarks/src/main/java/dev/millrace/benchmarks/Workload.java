package dev.millrace.benchmarks;

import static dev.millrace.benchmarks.Workload.Peer.DUCKDB;
import static dev.millrace.benchmarks.Workload.Peer.EMPTY_JVM;
import static dev.millrace.benchmarks.Workload.Peer.FEW_JARS;
import static dev.millrace.benchmarks.Workload.Peer.FULL_HEAP;
import static dev.millrace.benchmarks.Workload.Source.GENERATED;
import static dev.millrace.benchmarks.Workload.Source.ORDERS;
import static dev.millrace.benchmarks.Workload.Source.TEN_ROWS;

import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One thing to time.
 *
 * @param name what the user picks it by
 * @param pipeline the name of its files in {@code workloads}, and of the CSV file that it writes
 * @param source where its rows come from
 * @param peer what its time is held against
 * @param target the most that it should take, as a multiple of the peer's time
 * @param reads from the number of rows, how many some of the transforms must have read
 */
record Workload(
    String name,
    String pipeline,
    Source source,
    Peer peer,
    double target,
    LongFunction<Map<String, Long>> reads) {

  static final List<Workload> ALL =
      List.of(
          new Workload("start", "distribute", TEN_ROWS, EMPTY_JVM, 12, Workload::halves),
          new Workload("start-200-jars", "distribute", TEN_ROWS, FEW_JARS, 1.2, Workload::halves),
          new Workload("distribute", "distribute", GENERATED, EMPTY_JVM, 35, Workload::halves),
          new Workload("copy", "copy", GENERATED, EMPTY_JVM, 35, all("dummy-1", "dummy-2")),
          new Workload("sort", "sort", ORDERS, DUCKDB, 1.5, all("write")),
          new Workload("sort-text", "sort-text", ORDERS, DUCKDB, 1.5, all("write")),
          new Workload("sort-256m", "sort", ORDERS, FULL_HEAP, 2, all("write")));

  enum Source {
    TEN_ROWS,
    GENERATED,
    /** The files that {@link Orders} writes. The output must equal DuckDB's. */
    ORDERS
  }

  enum Peer {
    EMPTY_JVM,
    DUCKDB,
    /** Millrace itself, while the timed run gets a small heap. */
    FULL_HEAP,
    /** Millrace itself, while the timed run has many more plugins to look through. */
    FEW_JARS
  }

  private static Map<String, Long> halves(long rows) {
    return Map.of("dummy-1", rows - rows / 2, "dummy-2", rows / 2);
  }

  private static LongFunction<Map<String, Long>> all(String... transforms) {
    return rows -> Stream.of(transforms).collect(Collectors.toMap(name -> name, name -> rows));
  }
}
