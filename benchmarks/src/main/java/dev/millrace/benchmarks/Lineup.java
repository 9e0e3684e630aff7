package dev.millrace.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands that run one workload, and the checks on what they write. */
final class Lineup {
  private static final String JAVA = System.getProperty("java.home") + "/bin/java";
  private static final int SPARE_JARS = 200;
  private static final String SMALL_HEAP = "-Xmx256m";

  /** Hop's sorts are set to stay in memory, for which its own default heap is too small. */
  private static final String HOP_HEAP = "-Xmx8g";

  private final Workload workload;
  private final long rows;
  private final Path root;
  private final Path data;
  private final Path scratch;
  private final boolean onFiles;
  private final Path output;
  private final Path expected;

  Lineup(Workload workload, long rows, Path root, Path data, Path scratch) {
    this.workload = workload;
    this.rows = rows;
    this.root = root;
    this.data = data;
    this.scratch = scratch;
    this.onFiles = workload.source() == Workload.Source.ORDERS;
    this.output = scratch.resolve(workload.pipeline() + ".csv");
    this.expected = scratch.resolve("expected.csv");
  }

  /** Makes the input, and has DuckDB write the output that every run must match. */
  void prepare() throws IOException, InterruptedException {
    if (workload.peer() == Workload.Peer.FEW_JARS) {
      SpareJars.write(scratch.resolve("jars"), SPARE_JARS);
    }
    if (onFiles) {
      Orders.provide(data, rows);
      duckDb(() -> Files.move(output, expected, StandardCopyOption.REPLACE_EXISTING)).time();
    }
  }

  /** Returns Millrace, then the workload's peer, then Hop if it is wanted and comparable. */
  List<Contender> contenders(@Nullable Path hopRun) {
    List<Contender> contenders =
        switch (workload.peer()) {
          case EMPTY_JVM -> List.of(millrace(""), emptyJvm());
          case DUCKDB -> List.of(millrace(""), duckDb(() -> checkFile("DuckDB")));
          case FEW_JARS -> List.of(withSpareJars(), millrace(""));
          case FULL_HEAP -> List.of(millrace(SMALL_HEAP), millrace(""));
        };
    return hopRun == null
            || workload.peer() == Workload.Peer.FULL_HEAP
            || workload.peer() == Workload.Peer.FEW_JARS
        ? contenders
        : List.of(contenders.get(0), contenders.get(1), hop(hopRun));
  }

  private Contender millrace(String javaOptions) {
    String name = ("Millrace " + javaOptions).strip();
    Path metrics = scratch.resolve("metrics.json");
    ProcessBuilder process =
        process(root.resolve("millrace"), "run", file(".yaml"), "--metrics", metrics);
    parameters().forEach(pair -> Collections.addAll(process.command(), "-p", pair));
    process.environment().put("JAVA_HOME", System.getProperty("java.home"));
    process.environment().merge("JAVA_OPTS", javaOptions, (given, ours) -> given + " " + ours);
    return new Contender(
        name,
        process,
        () -> {
          checkReads(name, metrics);
          checkFile(name);
        });
  }

  private Contender withSpareJars() {
    Contender plain = millrace("");
    Collections.addAll(plain.process().command(), "--plugins", scratch.resolve("jars").toString());
    return new Contender("Millrace, " + SPARE_JARS + " jars", plain.process(), plain.check());
  }

  private Contender emptyJvm() {
    return new Contender("empty JVM", process(JAVA, "--version"), () -> {});
  }

  private Contender duckDb(Contender.Check check) {
    String classPath = System.getProperty("java.class.path");
    ProcessBuilder process = process(JAVA, "-cp", classPath, Query.class.getName(), file(".sql"));
    process.command().addAll(parameters());
    return new Contender("DuckDB", process, check);
  }

  private Contender hop(Path hopRun) {
    String pairs = String.join(",", parameters());
    ProcessBuilder process =
        process(hopRun.toAbsolutePath(), "-f", file(".hpl"), "-r", "local", "-p", pairs);
    process.environment().putIfAbsent("HOP_OPTIONS", HOP_HEAP);
    return new Contender("Apache Hop", process, () -> checkFile("Apache Hop"));
  }

  private List<String> parameters() {
    return onFiles ? List.of("DATA=" + data, "OUT=" + scratch) : List.of("ROWS=" + rows);
  }

  private Path file(String extension) {
    return root.resolve("benchmarks/workloads/" + workload.pipeline() + extension);
  }

  private ProcessBuilder process(Object... words) {
    return new ProcessBuilder(Stream.of(words).map(Object::toString).toArray(String[]::new))
        .redirectErrorStream(true)
        .redirectOutput(scratch.resolve("printed.txt").toFile());
  }

  private void checkReads(String name, Path metrics) throws IOException {
    Map<String, Long> wanted = workload.reads().apply(rows);
    Map<String, Long> read = Metrics.rowsRead(metrics);
    if (!read.entrySet().containsAll(wanted.entrySet())) {
      throw new BadRun(
          "%s: the rows that %s read are %s, and should include %s"
              .formatted(workload.name(), name, read, wanted));
    }
    Files.delete(metrics);
  }

  private void checkFile(String name) throws IOException {
    if (!onFiles) {
      return;
    }
    if (!Files.exists(output)) {
      throw new BadRun(workload.name() + ": " + name + " did not write " + output);
    }
    long difference = Files.mismatch(output, expected);
    if (difference >= 0) {
      throw new BadRun(
          "%s: %s wrote %s, which differs from DuckDB's %s at byte %s"
              .formatted(workload.name(), name, output, expected, difference));
    }
    Files.delete(output);
  }
}
