package dev.millrace.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.Result;
import dev.millrace.engine.plugin.PluginFolders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Runs one file on both engines. Spark's tasks are tiny, so that a few rows make many. */
final class Both {
  private static final PluginFolders PLUGINS =
      new PluginFolders(List.of(Path.of("target/plugins")));
  private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();
  static final List<String> SAID = new CopyOnWriteArrayList<>();

  /** A process can have only one connection to Spark. A task is tried twice. */
  private static final SparkEngine SPARK =
      new SparkEngine(
          PLUGINS,
          Map.of(
              "spark.master", "local[2,2]",
              "spark.driver.host", "127.0.0.1",
              "spark.ui.enabled", "false",
              "spark.millrace.taskBytes", "24k"),
          PRINTED,
          SAID::add);

  private final Path folder;
  private final Map<String, String> parameters = new LinkedHashMap<>();
  private Path file;
  private boolean takesOut;
  private boolean optimises = true;

  Both(Path folder) {
    this.folder = folder;
  }

  Both file(String path) {
    file = Path.of(path);
    return this;
  }

  Both parameter(String name, Object value) {
    parameters.put(name, value.toString());
    return this;
  }

  Both asWritten() {
    optimises = false;
    return this;
  }

  /** Says that the parameter OUT names the folder for its files. */
  Both writingToOut() {
    takesOut = true;
    return this;
  }

  /** Takes the lines under {@code transforms}. */
  Both pipeline(String transforms) throws IOException {
    file =
        Files.writeString(
            folder.resolve("p.yaml"),
            "parameters: {OUT: out}\ntransforms:\n" + transforms.indent(2));
    return writingToOut();
  }

  private Options options(String engine) {
    Options options = new Options().standardOutput(PRINTED).offer("spark", SPARK).engine(engine);
    // What the optimiser does on Spark is held to a run without it.
    options.optimise(optimises && engine.equals("spark"));
    parameters.forEach(options::parameter);
    return takesOut ? options.parameter("OUT", folder.resolve(engine).toString()) : options;
  }

  Result on(String engine) {
    PRINTED.reset();
    return new Engine(PLUGINS).open(file, options(engine)).run();
  }

  Report onSpark() {
    return (Report) on("spark");
  }

  /** Holds Spark to the local engine's bytes and counts, and returns its report. */
  Report agree() throws IOException {
    Report local = (Report) on("local");
    String printed = PRINTED.toString(UTF_8);
    Report spark = onSpark();

    assertThat(local.failure()).isEmpty();
    assertThat(spark.failure()).isEmpty();
    assertThat(PRINTED.toString(UTF_8)).isEqualTo(printed);
    assertThat(filesIn(folder.resolve("spark"))).isEqualTo(filesIn(folder.resolve("local")));
    assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("."));
    spark.transforms().stream()
        .filter(transform -> !maySkipRows(spark))
        .forEach(
            transform -> {
              var twin = local.transform(transform.name());
              assertThat(List.of(transform.read(), transform.written(), transform.errors()))
                  .as(transform.name())
                  .isEqualTo(List.of(twin.read(), twin.written(), twin.errors()));
            });
    if (!maySkipRows(spark)) {
      assertThat(
              List.of(rows(spark, Dataset.Direction.READ), rows(spark, Dataset.Direction.WRITTEN)))
          .isEqualTo(
              List.of(rows(local, Dataset.Direction.READ), rows(local, Dataset.Direction.WRITTEN)));
    }
    assertThat(written(spark, "spark")).isEqualTo(written(local, "local"));
    return spark;
  }

  private List<String> written(Report report, String engine) {
    return report.datasets().stream()
        .filter(dataset -> dataset.direction() == Dataset.Direction.WRITTEN)
        .map(dataset -> (dataset.name() + dataset.files()).replace("" + folder.resolve(engine), ""))
        .sorted()
        .toList();
  }

  private static boolean maySkipRows(Report report) {
    return report.transforms().stream()
        .anyMatch(
            transform ->
                transform.type().equals("limit")
                    || transform.counts().keySet().stream()
                        .anyMatch(what -> what.matches(".*(filtered early|skipped)")));
  }

  static Map<Path, String> filesIn(Path folder) throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(file), Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    return files;
  }

  private static long rows(Report report, Dataset.Direction direction) {
    return report.datasets().stream()
        .filter(dataset -> dataset.direction() == direction)
        .mapToLong(dataset -> dataset.rows().orElse(0))
        .sum();
  }
}
