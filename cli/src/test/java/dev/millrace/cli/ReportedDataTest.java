package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.file.FileTransaction;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Secret;
import dev.millrace.engine.Options;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.KeptValue;
import dev.millrace.engine.metrics.MetricsJson;
import dev.millrace.engine.metrics.Rejects;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.Result;
import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a report tells of the files, tables, kept values and rejected rows of its run. */
class ReportedDataTest {
  private static final String READ =
      "read: {type: csv-input, with: {file: 'in/*.csv', fields: {id: integer, k: text}}}\n";

  @TempDir Path folder;
  private final List<Report> ended = new CopyOnWriteArrayList<>();

  @BeforeEach
  void writeInputs() throws IOException {
    folder = folder.toRealPath();
    Files.createDirectory(folder.resolve("in"));
    write("in/a.csv", "id,k\n1,x\n2,y\n");
    write("in/b.csv", "id,k\n3,x\n");
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Path pipeline(String name, String head, String transforms) throws IOException {
    return write(name, head + "transforms:\n" + transforms.indent(2));
  }

  private Result run(Path file) {
    Options options = new Options().runId("given").onPipelineEnd(ended::add);
    return new Project(folder).open(file.toString(), options).run();
  }

  private Report run(String head, String transforms) throws IOException {
    return (Report) run(pipeline("p.yaml", head, transforms));
  }

  private List<String> datasets(Report report) {
    return report.datasets().stream()
        .map(
            each ->
                "%s %s %s %s%s"
                    .formatted(
                        each.transform(),
                        each.direction(),
                        each.name(),
                        each.rows().isPresent() ? each.rows().getAsLong() : each.counts(),
                        each.files().isEmpty() ? "" : " " + each.files())
                    .replace(folder.toString(), "~"))
        .toList();
  }

  @Test
  void aGlobAndAFolderNameTheirFiles() throws IOException {
    Report report =
        run(
            "",
            READ.replace("type:", "send: copy, type:")
                + """
                all: {type: csv-output, from: read, with: {file: in/../all.csv.gz}}
                each: {type: csv-output, from: read, with: {file: "out/{k}.csv", split-by: k}}
                """);

    assertThat(datasets(report))
        .containsExactly(
            "read READ ~/in/*.csv 3 [~/in/a.csv, ~/in/b.csv]",
            "all WRITTEN ~/all.csv.gz 3",
            "each WRITTEN ~/out/ 3 [~/out/x.csv, ~/out/y.csv]");
    assertThat(report.datasets().get(0).bytes()).hasValue(22);
    assertThat(report.datasets().get(1).bytes()).hasValue(Files.size(folder.resolve("all.csv.gz")));
    assertThat(
            List.of(rows(report, Dataset.Direction.READ), rows(report, Dataset.Direction.WRITTEN)))
        .containsExactly(3L, 6L);
    assertThat(report.id()).isEqualTo("given");
    assertThat(ended).containsExactly(report);
  }

  @Test
  void childrenInTheTransactionShowInTheirCallerWithAtMostAHundredNames() throws IOException {
    pipeline("part.yaml", "", READ + "out: {type: rows-output, from: read}");
    pipeline(
        "child.yaml",
        "parameters: {N: }\n",
        """
        part: {type: pipeline, with: {file: part.yaml}}
        write: {type: csv-output, from: part, with: {file: "out/${N}.csv"}}
        """);

    Report report =
        run(
            "",
            """
            rows: {type: generate, with: {rows: 105}}
            ids: {type: sequence, from: rows, with: {field: n}}
            each: {type: for-each, from: ids, with: {file: child.yaml, fields: {N: n}}}
            """);

    assertThat(report.failure()).isEmpty();
    assertThat(datasets(report).get(0))
        .isEqualTo("each/part/read READ ~/in/*.csv 315 [~/in/a.csv, ~/in/b.csv]");
    assertThat(datasets(report).get(1)).startsWith("each/write WRITTEN ~/out/ 315 [~/out/1.csv, ");
    assertThat(report.datasets().get(1).files()).hasSize(100);
    assertThat(report.datasets().get(1).moreFiles()).isEqualTo(5);
    assertThat(ended).containsExactly(report);
  }

  @Test
  void eachPipelineOfAWorkflowIsHeardOfOnce() throws IOException {
    pipeline("good.yaml", "", READ);
    pipeline("bad.yaml", "", READ + "stop: {type: abort, from: read}");
    write("inner.yaml", "actions:\n  a: {type: pipeline, with: {file: good.yaml}}\n");

    run(
        write(
            "w.yaml",
            """
            actions:
              a: {type: workflow, with: {file: inner.yaml}}
              b: {type: pipeline, with: {file: bad.yaml}}
            """));

    assertThat(ended).extracting(Report::succeeded).containsExactly(true, false);
    assertThat(ended).extracting(Report::id).doesNotHaveDuplicates().doesNotContain("given");
  }

  @Test
  void aKeptValueHasAnAfterOnlyOnceItIsCommitted() throws IOException {
    String head = "parameters: {SINCE: 0, API_TOKEN: x}\nstate: s.yaml\n";
    String keep =
        READ
            + """
            last: {type: group, from: read, with: {aggregates: {id: max(id), k: max(k)}}}
            keep: {type: set, from: last, with: {parameters: {SINCE: id, API_TOKEN: k}, keep: true}}
            """;
    String file = folder.resolve("s.yaml").toString();

    List<KeptValue> first = run(head, keep).kept();
    write("in/c.csv", "id,k\n9,x\n");
    List<KeptValue> failed = run(head, keep + "stop: {type: abort, from: keep}").kept();
    List<KeptValue> last = run(head, keep).kept();

    assertThat(first).contains(new KeptValue(file, "SINCE", null, "3"));
    assertThat(first.get(0).after()).isEqualTo(Secret.MASK);
    assertThat(failed).contains(new KeptValue(file, "SINCE", "3", null));
    assertThat(last).contains(new KeptValue(file, "SINCE", "3", "9"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void tooManyErrorsPublishNothingButKeepTheFirstRowsAndTheirCauses(int copies) throws IOException {
    write(
        "in/b.csv",
        IntStream.range(0, 200_000)
            .mapToObj(i -> i % 1000 > 0 ? i + ",x" : i % 3000 == 0 ? "1,2,3" : "bad" + i + ",x")
            .collect(Collectors.joining("\n", "id,k\n", "\n")));

    Report report =
        run(
            "",
            READ.replace("type:", "max-errors: 29, copies: " + copies + ", type:")
                + """
                good: {type: csv-output, from: read, with: {file: good.csv}}
                bad: {type: csv-output, from: read.errors, with: {file: bad.csv}}
                """);

    assertThat(report.failure().orElseThrow().message())
        .containsPattern("allows, 29. By cause: 20 like .*b.csv:1002: .*bad1000.*; 10 like .*:2: ");
    assertThat(report.datasets()).extracting(Dataset::transform).containsExactly("read");
    Rejects rejects = report.rejects().get(0);
    assertThat(rejects.total()).isEqualTo(30);
    assertThat(rejects.fields()).containsExactly("file", "line", "text", "error");
    assertThat(rejects.rows())
        .extracting(row -> row.get(1))
        .isEqualTo(IntStream.range(0, 20).mapToObj(i -> "" + (1000 * i + 2)).toList());
    assertThat(MetricsJson.tree(report).toString()).contains("bad2000");
    assertThat(MetricsJson.of(report)).doesNotContain("bad2000").contains("\"total\":30");
  }

  @Test
  void theOneRowThatFailsARunIsKeptWithoutTheFieldsThatWereNeverRead() throws IOException {
    Report report =
        run(
            "",
            READ
                + """
                divide: {type: calculate, from: read, with: {fields: {x: 1 / (id - 2)}}}
                sum: {type: group, from: divide, with: {aggregates: {x: sum(x)}}}
                write: {type: csv-output, from: sum, with: {file: sum.csv}}
                """);

    assertThat(report.rejects().get(0).fields()).containsExactly("id", "error");
    assertThat(report.rejects().get(0).rows())
        .singleElement()
        .extracting(row -> row.get(0))
        .isEqualTo("2");
  }

  @ParameterizedTest
  @EnumSource
  void everyUserOfADatabaseShowsWithItsCounts(Product product) throws IOException {
    try (TestDatabase database = product.create(folder)) {
      database.execute(
          "create table s (id bigint, k varchar(5))",
          "insert into s values (1, 'a'), (1, 'b'), (2, 'c')",
          "create table log (id bigint primary key)");

      Report report =
          run(
              "",
              """
              read: {type: table-input, with: {DB, sql: select * from s order by k}}
              find: {type: table-lookup, from: read, with: {DB, table: s, keys: {k: k}, fields: [{field: id, as: same}]}}
              dim: {type: dimension, from: find, with: {DB, table: d, create: true, id: sk, keys: {code: id}, overwrite: {k: k}, as-they-come: true}}
              note: {type: sql, from: dim, with: {DB, sql: "insert into log values (:id)"}}
              bad: {type: dummy, from: note.errors}
              """
                  .replace("DB", database.settings()));

      assertThat(datasets(report))
          .containsExactly(
              "read READ select * from s order by k 3",
              "find READ s {rows looked up=3}",
              "dim WRITTEN d 3",
              "note WRITTEN insert into log values (?) 2");
      assertThat(report.transform("dim").counts()).hasToString("{rows inserted=2, rows updated=1}");
      assertThat(report.transform("note").counts())
          .hasToString("{rows inserted=2, rows refused=1}");
    }
  }

  /** Fails in its commit, which comes after those of the tables and of the files before it. */
  public static final class FailingCommit
      implements Transform<FailingCommit.Settings>, FileTransaction {
    public record Settings() {}

    @Override
    public Plan plan(Settings settings, Planning planning) {
      return Plan.eachBatch(
          context -> {
            context.shared(this, FileTransaction.class, () -> this);
            return context::emit;
          });
    }

    @Override
    public Optional<?> target() {
      return Optional.empty();
    }

    @Override
    public void prepare() {}

    @Override
    public void commit() {
      throw new Failure("on purpose");
    }

    @Override
    public void abort() {}
  }

  @Test
  void aFailureInTheCommitShowsWhatWasPublishedBeforeIt() {
    Trial trial = new Trial(folder).type("failing", new FailingCommit());

    Report report =
        trial
            .run(
                READ
                    + """
                    load: {type: table-output, from: read, with: {url: t.db, table: t, create: true}}
                    first: {type: csv-output, from: load, with: {file: first.csv}}
                    fail: {type: failing, from: first}
                    last: {type: csv-output, from: fail, with: {file: last.csv}}
                    """)
            .report();

    assertThat(report.failure().orElseThrow().inCommit()).isTrue();
    assertThat(datasets(report).subList(1, report.datasets().size()))
        .containsExactly("load WRITTEN t 3", "first WRITTEN ~/first.csv 3");
    assertThat(report.transform("load").written()).isEqualTo(3);
  }

  private static long rows(Report report, Dataset.Direction direction) {
    return report.datasets().stream()
        .filter(dataset -> dataset.direction() == direction)
        .mapToLong(dataset -> dataset.rows().orElse(0))
        .sum();
  }
}
