package dev.millrace.engine.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.row.FieldReader;
import dev.millrace.engine.Workbench;
import dev.millrace.engine.metrics.CopyMetrics;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.TransformMetrics;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SendingTest {
  @TempDir Path folder;
  Workbench bench;

  @BeforeEach
  void setUp() {
    bench = new Workbench(folder);
  }

  @Test
  void rowsAreDistributedInTurnsInTheOrderOfTheFile() {
    bench.options.batchRows(3);
    Report report =
        bench.succeed(
            """
            b: {type: collect, from: in, with: {name: b}}
            in: {type: numbers, with: {rows: 7}}
            a: {type: collect, from: in, with: {name: a}}
            """);

    assertThat(bench.numbers("b")).containsExactly(0L, 2L, 4L, 6L);
    assertThat(bench.numbers("a")).containsExactly(1L, 3L, 5L);
    assertThat(report.transform("in").written()).isEqualTo(7);
  }

  @Test
  void aCopiedRowIsWrittenOnceForEachReaderWhateverItsCopies() {
    Report report =
        bench.succeed(
            """
            in: {type: numbers, with: {rows: 10}, send: copy}
            a: {type: pass, from: in, copies: 3}
            b: {type: pass, from: in}
            """);

    assertThat(report.transform("in").written()).isEqualTo(20);
    assertThat(report.transform("a").read()).isEqualTo(10);
    assertThat(report.transform("a").written()).isEqualTo(10);
    assertThat(report.transform("a").copies()).hasSize(3);
  }

  @Test
  void eachOutputIsSentInItsOwnWay() {
    bench.type(
        "twice",
        planning -> {
          Output other = planning.output("other");
          return Plan.eachBatch(
              context ->
                  batch -> {
                    context.emit(batch);
                    context.emit(other, batch);
                  });
        });
    String pipeline =
        """
        in: {type: numbers, with: {rows: 4}}
        twice: {type: twice, from: in, copies: 2, send: {%s}}
        a: {type: collect, from: twice, with: {name: a}}
        b: {type: collect, from: twice, with: {name: b}}
        c: {type: collect, from: twice.other, with: {name: c}}
        d: {type: collect, from: twice.other, with: {name: d}}
        """;
    bench.succeed(pipeline.formatted("main: distribute, other: copy"));

    assertThat(bench.numbers("a")).containsExactly(0L, 2L);
    assertThat(bench.numbers("b")).containsExactly(1L, 3L);
    assertThat(bench.numbers("c")).containsExactly(0L, 1L, 2L, 3L).isEqualTo(bench.numbers("d"));
    assertThat(bench.plan(pipeline.formatted("main: copy")).notices())
        .containsExactly(
            "The rows of twice.other are distributed in turns to c, d; for each to get every row, add \"other: copy\" under send.");
  }

  @Test
  void hopsInOneListAreLinedUpByFieldName() {
    bench.type(
        "swap",
        planning -> {
          planning.output().remove("n");
          planning.output().add(new Field("n", Type.INTEGER));
          return Plan.eachBatch(
              context ->
                  batch ->
                      context.emit(batch.withColumns(List.of(batch.column(1), batch.column(0)))));
        });
    bench.succeed(
        """
        in: {type: numbers, with: {rows: 100}}
        swap: {type: swap, from: in}
        out: {type: collect, from: [in, swap], with: {name: out}}
        """);

    assertThat(bench.numbers("out"))
        .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 100).boxed().toList());
  }

  @Test
  void rowsWithEqualKeysGoToOneCopy() {
    Map<Long, Set<String>> threads = new ConcurrentHashMap<>();
    bench.type(
        "note",
        planning -> {
          FieldReader<Long> key = planning.input().reader("k", Long.class);
          return Plan.eachRow(
              row ->
                  threads
                      .computeIfAbsent(key.get(row), k -> ConcurrentHashMap.newKeySet())
                      .add(Thread.currentThread().getName()));
        });
    bench.succeed(
        """
        in: {type: numbers, with: {rows: 5000}}
        note: {type: note, from: in, copies: 4, partition-by: k}
        """);

    assertThat(threads.values()).allSatisfy(names -> assertThat(names).hasSize(1));
    assertThat(new HashSet<>(threads.values())).hasSizeGreaterThan(1);
  }

  @Test
  void twoRowsAreWorkedOnAtOnceByTwoCopies() {
    CountDownLatch both = new CountDownLatch(2);
    bench.type(
        "meet",
        planning ->
            Plan.eachRow(
                row -> {
                  both.countDown();
                  both.await();
                }));

    Report report =
        bench.succeed(
            """
            in: {type: numbers, with: {rows: 2}}
            meet: {type: meet, from: in, copies: 2}
            """);

    assertThat(report.transform("meet").copies())
        .extracting(CopyMetrics::read)
        .containsExactly(1L, 1L);
  }

  @Test
  void closingAnInputStopsAnEndlessSource() {
    bench.succeed(
        """
        in: {type: numbers, with: {rows: 1000000000000000}, copies: 2}
        keyed: {type: first, from: in, copies: 2}
        limit: {type: limit, from: keyed, with: {rows: 3}}
        out: {type: collect, from: limit, with: {name: out}}
        """);

    assertThat(bench.numbers("out")).containsExactly(0L, 1L, 2L);
  }

  @Test
  void closingAnInputStopsASourceThatIsWaiting() {
    bench.type("pipe", planning -> Plan.of(context -> new CountDownLatch(1).await()));

    Report report =
        bench.succeed(
            "in: {type: pipe}\npass: {type: pass, from: in}\nlimit: {type: limit, from: pass, with: {rows: 0}}");

    assertThat(report.transform("in").state()).isEqualTo(TransformMetrics.State.DONE);
  }

  @Test
  void anOutputGetsAllItsRowsThoughItsReaderLeavesEarly() {
    bench.options.batchRows(10);
    bench.succeed(
        """
        in: {type: numbers, with: {rows: 5000}}
        out: {type: collect, from: in, with: {name: out}}
        limit: {type: limit, from: out, with: {rows: 1}}
        """);

    assertThat(bench.rows("out")).hasSize(5000);
  }

  @Test
  void aThousandCopiesAndAThousandTransformsRun() {
    String chain =
        IntStream.range(0, 1000)
            .mapToObj(i -> "t" + (i + 1) + ": {type: pass, from: t" + i + "}\n")
            .collect(joining());
    bench.succeed(
        "out: {type: collect, from: t1000, copies: 1024, with: {name: out}}\n"
            + chain
            + "t0: {type: numbers, with: {rows: 50}}");

    assertThat(bench.numbers("out")).isEqualTo(LongStream.range(0, 50).boxed().toList());
  }
}
