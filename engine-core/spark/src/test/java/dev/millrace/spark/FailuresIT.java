package dev.millrace.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.TransformMetrics;
import dev.millrace.engine.metrics.WorkflowReport;
import dev.millrace.engine.yaml.RefusedException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresIT {
  private static final String ORDERS =
      "orders: {type: csv-input, send: copy, with: {file: orders.csv}}\n";

  @TempDir Path folder;

  @BeforeEach
  void writeInput() throws IOException {
    Orders.write(folder, 1500);
  }

  /** Returns a transform that runs some Java for each row. It can use the file {@code mark}. */
  private String script(String from, String code) {
    return """
        script:
          type: java
          from: %s
          with: {fields: {done: {type: boolean, expression: 'java.io.File mark = new java.io.File("%s"); %s; return true;'}}}
        """
        .formatted(from, folder.resolve("mark"), code);
  }

  @Test
  void aFailedJobPublishesNothingThoughAnOutputHasFinished() throws IOException {
    Report report =
        new Both(folder)
            .pipeline(
                ORDERS
                    + """
                    write: {type: csv-output, from: orders, with: {file: "${OUT}/deep/all.csv"}}
                    late: {type: calculate, from: write, with: {fields: {x: 1 / (order_id - 1400)}}}
                    """)
            .onSpark();

    assertThat(report.failure().orElseThrow().message())
        .startsWith("late failed: row 1400: ")
        .contains("zero");
    assertThat(report.transform("late").state()).isEqualTo(TransformMetrics.State.FAILED);
    assertThat(report.transform("write").read()).isEqualTo(1500);
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("p.yaml", "orders.csv", "customers.csv");
  }

  @Test
  void aTaskThatIsTriedAgainWritesAndCountsItsRowsOnce() throws IOException {
    Both both =
        new Both(folder)
            .pipeline(
                ORDERS
                    + "write: {type: csv-output, from: orders, with: {file: \"${OUT}/all.csv\"}}\n"
                    + script(
                        "write",
                        "if (order_id == 1400 && mark.mkdir()) throw new IllegalStateException()")
                    + "few: {type: limit, from: script, with: {rows: 1500}}");

    Report report = both.onSpark();
    both.on("local");

    assertThat(folder.resolve("mark")).exists();
    assertThat(report.transform("write").read()).isEqualTo(1500);
    assertThat(Both.filesIn(folder.resolve("spark")))
        .hasSize(1)
        .isEqualTo(Both.filesIn(folder.resolve("local")));
  }

  @Test
  void rowsThatAreLostAndComeBackChangedStartTheRunAgain() throws Exception {
    Both both =
        new Both(folder)
            .pipeline(
                ORDERS
                    + """
                    some: {type: filter, from: orders, with: {where: random() < 0.5}}
                    ids: {type: select, from: some, with: {fields: [order_id]}}
                    one: {type: generate, with: {rows: 1, fields: {order_id: 0}}}
                    %s
                    last: {type: select, from: script, with: {fields: [order_id]}}
                    first: {type: generate, with: {rows: 1, fields: {order_id: 0}}}
                    # The later inputs are made in turn, so nothing reads ids while the script waits.
                    all: {type: append, from: [first, ids, last]}
                    n: {type: sequence, from: all, with: {field: n}}
                    check: {type: group, from: n, with: {aggregates: {whole: count(distinct n), last: max(n)}}}
                    write: {type: csv-output, from: check, with: {file: "${OUT}/check.csv"}}
                    """
                        .formatted(
                            script(
                                "one",
                                "mark.mkdir(); while (!new java.io.File(mark, \"lost\").exists()) Thread.onSpinWait()")));
    Both.SAID.clear();
    FutureTask<Report> run = new FutureTask<>(both::onSpark);
    new Thread(run).start();
    await(() -> Files.exists(folder.resolve("mark")), run);

    // The latest is the script's own. The others go, as they would with an executor.
    JavaSparkContext.fromSparkContext(SparkContext.getOrCreate())
        .getPersistentRDDs()
        .keySet()
        .stream()
        .sorted(Comparator.reverseOrder())
        .skip(1)
        .forEach(SparkEnv.get().blockManager()::removeRdd);
    Files.createDirectory(folder.resolve("mark/lost"));

    long rows = run.get().transform("n").read();
    assertThat(Both.SAID).anyMatch(line -> line.startsWith("Starting again"));
    assertThat(folder.resolve("spark/check.csv")).hasContent("whole,last\n" + rows + "," + rows);
  }

  private static void await(BooleanSupplier sign, Future<Report> run) {
    while (!sign.getAsBoolean() && !run.isDone()) {
      Thread.onSpinWait();
    }
  }

  @Test
  void maxErrorsCountsTheRowsOfAllTasks() throws IOException {
    Report report =
        new Both(folder)
            .pipeline(
                ORDERS
                    + """
                    each: {type: calculate, from: orders, max-errors: 2, with: {fields: {x: 1 / (order_id % 500)}}}
                    bad: {type: dummy, from: each.errors}
                    """)
            .onSpark();

    assertThat(report.failure().orElseThrow().message())
        .startsWith("each failed: more rows failed than max-errors allows, 2. By cause: 3 like ");
    assertThat(report.rejects().get(0).rows()).hasSize(3);
  }

  @Test
  void anInterruptCancelsTheJobAndLeavesNothing() throws Exception {
    // A task may outlive the run for a moment, so its sign must not be to make a file.
    Path mark = Files.createFile(folder.resolve("mark"));
    Both both =
        new Both(folder)
            .pipeline(
                ORDERS
                    + script("orders", "mark.delete()")
                    + "slow: {type: delay, from: script, with: {per-row: 1h}}\n"
                    + "write: {type: csv-output, from: slow, with: {file: \"${OUT}/all.csv\"}}");
    FutureTask<Report> run = new FutureTask<>(both::onSpark);
    Thread runner = new Thread(run);
    runner.start();
    await(() -> Files.notExists(mark), run);

    runner.interrupt();

    assertThat(run.get().status()).isEqualTo(Report.Status.CANCELLED);
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("p.yaml", "orders.csv", "customers.csv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "type: log, from: orders | a task that is run again would repeat",
        "type: rows-output, from: orders | belongs to the whole run",
        "type: csv-input, with: {file: \"-\"} | this is standard input",
        "type: csv-input, with: {file: \"http://127.0.0.1:PORT/a.csv\"} | this is a web address",
        "type: csv-output, from: orders, with: {file: /dev/null} | this is a pipe or a device",
        "type: csv-input, with: {file: \"nosuch://a/b.csv\"} | No FileSystem for scheme"
      })
  void whatAClusterCannotDoIsRefusedWithItsLineAndReason(String transform, String reason)
      throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String it = transform.replace("PORT", String.valueOf(server.getLocalPort()));
      assertThatThrownBy(new Both(folder).pipeline(ORDERS + "it: {" + it + "}")::onSpark)
          .isInstanceOf(RefusedException.class)
          .hasMessageContainingAll("p.yaml:4: it: ", reason);
    }
  }

  @Test
  void theDriverDoesNotScanALargeFileForItsTypes() throws IOException {
    Files.writeString(folder.resolve("large.csv"), "n\n" + "123456789012345\n".repeat(4_400_000));

    assertThatThrownBy(
            new Both(folder).pipeline("it: {type: csv-input, with: {file: large.csv}}")::onSpark)
        .hasMessageContaining("give the types under `fields`");
  }

  @Test
  void aWorkflowIsRefusedBeforeItsFirstAction() throws IOException {
    new Both(folder).pipeline("a: {type: generate, with: {rows: 1}}\nit: {type: log, from: a}");
    Path workflow =
        Files.writeString(
            folder.resolve("w.yaml"),
            """
            actions:
              first: {type: pipeline, with: {file: p.yaml}}
              second: {type: pipeline, with: {file: p.yaml, engine: spark}}
            """);

    assertThatThrownBy(() -> new Both(folder).file(workflow.toString()).on("local"))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("log cannot run on Spark");
  }

  @Test
  void anActionPicksItsEngine() throws IOException {
    new Both(folder)
        .pipeline(
            ORDERS + "write: {type: csv-output, from: orders, with: {file: \"${OUT}/all.csv\"}}");
    Path workflow =
        Files.writeString(
            folder.resolve("w.yaml"),
            """
            actions:
              large: {type: pipeline, with: {file: p.yaml, engine: spark, parameters: {OUT: a}}}
              small: {type: pipeline, with: {file: p.yaml, parameters: {OUT: b}}}
            """);

    var report = (WorkflowReport) new Both(folder).file(workflow.toString()).on("local");

    assertThat(report.failure()).isEmpty();
    assertThat(report.actions())
        .map(
            action ->
                ((Report) action.runs().get(0).result()).transform("orders").copies().size() > 1)
        .containsExactly(true, false);
    assertThat(folder.resolve("a/all.csv")).hasSameBinaryContentAs(folder.resolve("b/all.csv"));
  }
}
