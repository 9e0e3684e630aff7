package dev.millrace.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands that run one workload, and the checks on what they write. */
final class Lineup {
  private static final String JAVA = System.getProperty("java.home") + "/bin/java";

  /** Hop's sorts are set to stay in memory, for which its own default heap is too small. */
  private static final String HOP_HEAP = "-Xmx8g";

  private static final Pattern COPIES = Pattern.compile("(,|\n) +copies: \"?\\$\\{COPIES}\"?");

  private final Workload workload;
  private final List<Program> programs;
  private final Job job;
  private final long rows;
  private final Path root;
  private final Path data;
  private final Path target;
  private final Path scratch;
  private final Path metrics;
  private final Path history;
  private final Path output;
  private final Path expected;
  private final Path parquet;
  private final Path copied;
  private final Path withoutCopies;
  private @Nullable Bucket bucket;
  private @Nullable SlowService service;
  private @Nullable Replicas replicas;

  /** Makes one for some of a workload's programs, which read the same rows. */
  Lineup(Workload workload, List<Program> programs, long rows, Path root, Path data) {
    this.workload = workload;
    this.programs = programs;
    this.job = workload.job();
    this.rows = rows;
    this.root = root;
    this.data = data;
    this.target = root.resolve("checks/benchmarks/target");
    this.scratch = target.resolve(programs.contains(Program.TENFOLD) ? "out-tenfold" : "out");
    this.metrics = scratch.resolve("metrics.json");
    this.history = scratch.resolve("history");
    this.output = scratch.resolve(job.pipeline() + ".csv");
    this.expected = scratch.resolve("expected.csv");
    this.parquet = scratch.resolve(job.pipeline() + ".parquet");
    this.copied = scratch.resolve("copied.csv");
    this.withoutCopies = scratch.resolve("defaults.yaml");
  }

  /** Makes the input, and has the job's reference write the output that every run must match. */
  void prepare() throws IOException, InterruptedException {
    Files.createDirectories(scratch);
    ReadBack.remove(history);
    if (programs.contains(SpareJars.PROGRAM)) {
      SpareJars.write(target);
    }
    if (programs.contains(LongWorkflow.PROGRAM)) {
      LongWorkflow.write(file(".yaml"), scratch);
    }
    if (programs.contains(Program.DEFAULTS)) {
      // Even `copies: 1` would keep the optimiser from choosing.
      Files.writeString(
          withoutCopies, COPIES.matcher(Files.readString(file(".yaml"))).replaceAll(""));
    }
    provideInput();
    ReadBack.remove(parquet);
    ReadBack.remove(copied);
    Program reference = job.reference();
    if (reference != null) {
      Contender.Check keep =
          () -> {
            unload();
            Files.move(output, expected, StandardCopyOption.REPLACE_EXISTING);
          };
      new Contender(reference.name(), process(reference), keep).time();
    }
  }

  private void provideInput() throws IOException, InterruptedException {
    switch (job.source()) {
      case TEN_ROWS, GENERATED, SLOW_ROWS -> {}
      case PAST_RUNS -> {
        Program run = new Program.Millrace("a run", "", List.of("--job", PastRuns.JOB));
        new Contender(run.name(), process(run), () -> check(run)).time();
        PastRuns.multiply(history, rows);
      }
      case SERVED -> service = new SlowService();
      case TABLES -> replicas = new Replicas(rows);
      case XML_ORDERS -> Orders.provideAsXml(data, rows);
      case ORDERS, LOADED_ORDERS -> Orders.provide(data, rows, job.shape());
      case JSON_ORDERS -> Orders.provideAsJson(data, rows);
      case TPCH, LARGE_TPCH -> Tpch.provide(data, rows, Files.readString(file(".sql")));
    }
    if (job.source() == Job.Source.LOADED_ORDERS) {
      Warehouse.create();
    }
    if (programs.contains(Program.FROM_S3) || programs.contains(Program.COUNTED_FROM_S3)) {
      bucket = new Bucket(file(".yaml"), data);
    }
    if (job.equals(Job.EXPORT)) {
      Warehouse.fill(data.resolve("orders.csv"));
    }
  }

  /** Removes the runs' records, and what {@link #prepare} made outside the build's folder. */
  void tidy() throws IOException {
    ReadBack.remove(history);
    if (job.needsWarehouse()) {
      Warehouse.drop(Warehouse.DATABASE);
    }
    if (replicas != null) {
      Replicas.drop();
    }
    if (bucket != null) {
      bucket.close();
    }
    if (service != null) {
      service.close();
    }
  }

  /** Returns a line on the bytes that so many runs have fetched, if those were counted. */
  String fetched(int runs) {
    return bucket != null && programs.contains(Program.COUNTED_FROM_S3)
        ? "\n  " + bucket.verdict(runs)
        : "";
  }

  /** Returns the workload's programs, and then Hop if it is wanted and comparable. */
  List<Contender> contenders(@Nullable Path hopRun) {
    List<Contender> contenders = new ArrayList<>();
    for (Program program : programs) {
      contenders.add(new Contender(program.name(), process(program), () -> check(program)));
    }
    boolean againstItself = programs.stream().allMatch(Program.Millrace.class::isInstance);
    if (hopRun != null && job.hop() != Job.Hop.ABSENT && !againstItself) {
      contenders.add(hop(hopRun));
    }
    return contenders;
  }

  private ProcessBuilder process(Program program) {
    if (program instanceof Program.Millrace millrace) {
      return bucket == null || program.equals(Program.MILLRACE)
          ? millrace(millrace, data.toString())
          : onS3(millrace, bucket);
    }
    if (program instanceof Program.Listing listing) {
      ProcessBuilder process = launcher("history");
      process.command().addAll(listing.arguments());
      return process;
    }
    if (program.equals(Replicas.PG_DUMP)) {
      return command(Replicas.dumpAndRestore());
    }
    if (program instanceof Program.Psql) {
      return command(
          program.equals(Program.PSQL_TO)
              ? Warehouse.command("to", copied)
              : Warehouse.command("from", data.resolve("orders.csv")));
    }
    if (program instanceof Program.SparkSql) {
      return sparkSql();
    }
    if (program.equals(Program.BARE_STAX)) {
      return command(
          JAVA,
          "-Xmx128m",
          "-cp",
          classPath(),
          BareStax.class.getName(),
          data.resolve("orders.xml"));
    }
    if (program.equals(Program.IDEAL)) {
      return command("sleep", SlowService.idealSeconds(rows));
    }
    return program instanceof Program.DuckDb ? duckDb() : command(JAVA, "--version");
  }

  private ProcessBuilder onS3(Program.Millrace program, Bucket files) {
    boolean downloads = Bucket.DOWNLOADERS.contains(program);
    ProcessBuilder process = millrace(program, downloads ? scratch.toString() : files.folder());
    if (downloads) {
      String download = files.download(program);
      process
          .command()
          .addAll(0, List.of("sh", "-c", download + " && exec \"$@\"", scratch.toString()));
    }
    process.environment().putAll(files.environment(program.equals(Program.COUNTED_FROM_S3)));
    return process;
  }

  private ProcessBuilder millrace(Program.Millrace program, String folder) {
    ProcessBuilder process =
        launcher("run", fileOf(program).toString(), "--metrics", metrics.toString());
    parameters(folder).forEach(pair -> Collections.addAll(process.command(), "-p", pair));
    process.command().addAll(program.arguments());
    process
        .environment()
        .merge("JAVA_OPTS", program.javaOptions(), (given, ours) -> given + " " + ours);
    return process;
  }

  private ProcessBuilder launcher(String... arguments) {
    ProcessBuilder process = command(root.resolve("millrace")).directory(target.toFile());
    Collections.addAll(process.command(), arguments);
    process.environment().put("JAVA_HOME", System.getProperty("java.home"));
    process.environment().put("MILLRACE_HISTORY", history.toString());
    return process;
  }

  private Path fileOf(Program.Millrace program) {
    if (program.equals(LongWorkflow.PROGRAM)) {
      return LongWorkflow.in(scratch);
    }
    return program.equals(Program.DEFAULTS)
        ? withoutCopies
        : file(program.equals(Program.HOP_FILE) ? ".hpl" : ".yaml");
  }

  /** Opening the other jars is no part of a peer's time. */
  private static String classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(entry -> !entry.endsWith(".jar") || entry.contains("duckdb"))
        .collect(joining(File.pathSeparator));
  }

  private ProcessBuilder duckDb() {
    ProcessBuilder process = command(JAVA, "-cp", classPath(), Query.class.getName(), file(".sql"));
    process.command().addAll(parameters());
    return process;
  }

  private ProcessBuilder sparkSql() {
    Path submit = Path.of(System.getenv("SPARK_HOME"), "bin/spark-submit");
    ProcessBuilder process =
        command(
                submit,
                "--class",
                SparkQuery.class.getName(),
                target.resolve("benchmarks.jar"),
                file(".spark.sql"))
            .directory(target.toFile());
    process.command().addAll(parameters());
    return process;
  }

  private Contender hop(Path hopRun) {
    String pairs = String.join(",", parameters());
    ProcessBuilder process =
        command(hopRun.toAbsolutePath(), "-f", file(".hpl"), "-r", "local", "-p", pairs);
    process.environment().putIfAbsent("HOP_OPTIONS", HOP_HEAP);
    String name = "Apache Hop";
    return new Contender(name, process, () -> checkFile(name, job.hop() == Job.Hop.EQUAL));
  }

  private List<String> parameters() {
    return parameters(data.toString());
  }

  private List<String> parameters(String folder) {
    List<String> pairs =
        new ArrayList<>(List.of(job.readsFiles() ? "DATA=" + folder : "ROWS=" + rows));
    if (job.reference() != null) {
      pairs.add("OUT=" + scratch);
    }
    if (service != null) {
      pairs.add("SERVICE=" + service.address());
    }
    return pairs;
  }

  private Path file(String extension) {
    return root.resolve("checks/benchmarks/workloads/" + job.pipeline() + extension);
  }

  private ProcessBuilder command(Object... words) {
    return new ProcessBuilder(Stream.of(words).map(Object::toString).toArray(String[]::new))
        .redirectErrorStream(true)
        .redirectOutput(scratch.resolve("printed.txt").toFile());
  }

  private void check(Program program) throws IOException {
    if (program instanceof Program.Floor) {
      return;
    }
    if (program instanceof Program.Listing listing) {
      PastRuns.check(listing, scratch.resolve("printed.txt"), rows);
    }
    if (program instanceof Program.Millrace) {
      checkReads(program.name(), program.equals(LongWorkflow.PROGRAM) ? LongWorkflow.ACTIONS : 1);
    }
    if (program instanceof Program.SparkSql && !job.equals(Job.REWRITE)) {
      SparkQuery.join(scratch.resolve("parts"), output);
    }
    if (replicas != null) {
      replicas.check(program);
    }
    if (bucket != null) {
      bucket.deleteCopiesIn(scratch);
    }
    unload();
    checkFile(program.name(), true);
  }

  /** Makes the file that is compared, where a run has written a table or Parquet instead. */
  private void unload() throws IOException {
    if (job.equals(Job.LOAD)) {
      Warehouse.unload(output);
    }
    ReadBack.replace(parquet, job, output);
    ReadBack.replace(copied, job, output);
  }

  private void checkReads(String name, int runs) throws IOException {
    Map<String, Long> wanted = job.reads().apply(rows * runs);
    Map<String, Long> read = Metrics.rowsRead(metrics);
    if (!read.entrySet().containsAll(wanted.entrySet())) {
      throw new BadRun(
          "%s: the rows that %s read are %s, and should include %s"
              .formatted(workload.name(), name, read, wanted));
    }
    Files.delete(metrics);
  }

  private void checkFile(String name, boolean compared) throws IOException {
    Program reference = job.reference();
    if (reference == null) {
      return;
    }
    if (!Files.exists(output)) {
      throw new BadRun(workload.name() + ": " + name + " did not write " + output);
    }
    if (!job.isOrdered() && !Lines.areTheSame(output, expected)) {
      throw new BadRun(
          "%s: %s wrote %s, which has other rows than %s"
              .formatted(workload.name(), name, output, expected));
    }
    long difference = compared && job.isOrdered() ? Files.mismatch(output, expected) : -1;
    if (difference >= 0) {
      throw new BadRun(
          "%s: %s wrote %s, which differs from %s's %s at byte %s"
              .formatted(workload.name(), name, output, reference.name(), expected, difference));
    }
    Files.delete(output);
  }
}
