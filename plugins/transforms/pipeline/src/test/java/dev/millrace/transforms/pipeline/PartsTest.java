package dev.millrace.transforms.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartsTest {
  static final String TIMES =
      """
      parameters: {BY: 2}
      transforms:
        in: {type: rows-input}
        times: {type: calculate, from: in, with: {fields: {id: "id * ${BY}"}}}
        out: {type: rows-output, from: times}
      """;
  static final String SOURCE =
      """
      transforms:
        rows: {type: grid, with: {fields: {id: integer}, rows: [[7], [8]]}}
        out: {type: rows-output, from: rows}
      """;
  private static final String SINK =
      """
      parameters: {FILE: sunk.csv}
      transforms:
        in: {type: rows-input}
        write: {type: csv-output, from: in, with: {file: "${FILE}"}}
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeParts() throws IOException {
    write("times.yaml", TIMES);
    write("source.yaml", SOURCE);
    write("parts/sink.yaml", SINK);
  }

  private Path write(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve("parts"));
    return Files.writeString(folder.resolve(name), content);
  }

  private Trial trial() {
    return new Trial(folder).given("ids", Rows.of("id: integer").row(1).row(2).row(3));
  }

  @Test
  void partsNestAndOneFileServesTwice() throws IOException {
    write(
        "twice.yaml",
        """
        transforms:
          in: {type: rows-input}
          a: {type: pipeline, from: in, with: {file: times.yaml}}
          b: {type: pipeline, from: a, with: {file: times.yaml, parameters: {BY: 5}}}
          out: {type: rows-output, from: b}
        """);
    Outcome outcome =
        trial().run("both: {type: pipeline, from: ids, with: {file: twice.yaml}}", "both");
    assertThat(outcome.rows("both").column("id")).containsExactly(10L, 20L, 30L);
    assertThat(outcome.report().transform("both/b/times").read()).isEqualTo(3);
  }

  @Test
  void copiesReachTheTransformsInside() {
    Report report =
        trial()
            .run("p: {type: pipeline, from: ids, copies: 3, with: {file: times.yaml}}")
            .succeeded()
            .report();
    assertThat(report.transform("p/times").copies()).hasSize(3);
  }

  @Test
  void copiesOfASortInsideAreMergedAgain() throws IOException {
    write(
        "sort.yaml",
        """
        transforms:
          in: {type: rows-input}
          sort: {type: sort, from: in, with: {by: [{field: id, descending: true}]}}
          out: {type: rows-output, from: sort}
        """);
    Outcome outcome =
        trial()
            .batchRows(1)
            .run("p: {type: pipeline, from: ids, copies: 2, with: {file: sort.yaml}}", "p");
    assertThat(outcome.rows("p").column("id")).containsExactly(3L, 2L, 1L);
  }

  @Test
  void sendAppliesToTheRowsThatLeave() {
    String pipeline =
        """
        p: {type: pipeline, from: ids, send: %s, with: {file: times.yaml}}
        a: {type: limit, from: p, with: {rows: 9}}
        b: {type: limit, from: p, with: {rows: 9}}
        """;
    assertThat(trial().run(pipeline.formatted("copy"), "b").rows("b").column("id"))
        .containsExactly(2L, 4L, 6L);
    assertThat(trial().run(pipeline.formatted("distribute"), "b").rows("b").column("id"))
        .containsExactly(4L);
  }

  @Test
  void aPathStartsAtTheFileThatWroteIt() {
    trial()
        .run(
            """
        own: {type: pipeline, from: ids, with: {file: parts/sink.yaml}}
        source: {type: pipeline, with: {file: source.yaml}}
        given: {type: pipeline, from: source, with: {file: parts/sink.yaml, parameters: {FILE: given.csv}}}
        """)
        .succeeded();
    assertThat(folder.resolve("parts/sunk.csv")).hasContent("id\n1\n2\n3\n");
    assertThat(folder.resolve("given.csv")).hasContent("id\n7\n8\n");
  }

  @Test
  void aFailureInsideIsNamedAndLeavesNothing() {
    String failure =
        trial()
            .run(
                """
        write: {type: csv-output, from: ids, with: {file: outer.csv}}
        big: {type: pipeline, from: write, with: {file: times.yaml, parameters: {BY: 4000000000000000000}}}
        sink: {type: pipeline, from: big, with: {file: parts/sink.yaml}}
        """)
            .failure();
    assertThat(failure).startsWith("big/times");
    assertThat(folder.resolve("outer.csv")).doesNotExist();
    assertThat(folder.resolve("parts").toFile().list()).containsExactly("sink.yaml");
  }

  @Test
  void aPartHandlesItsOwnErrorRows() throws IOException {
    write(
        "safe.yaml",
        TIMES + "  bad: {type: csv-output, from: times.errors, with: {file: bad.csv}}\n");
    Outcome outcome =
        trial()
            .run(
                "p: {type: pipeline, from: ids, with: {file: safe.yaml, parameters: {BY: 4000000000000000000}}}",
                "p");
    assertThat(outcome.rows("p").size()).isEqualTo(2);
    assertThat(folder.resolve("bad.csv")).content().startsWith("id,error\n3,");
  }

  @Test
  void twoPartsCannotWriteOneFile() {
    assertThat(
            trial()
                .refusal(
                    """
        a: {type: pipeline, from: ids, with: {file: parts/sink.yaml}}
        b: {type: pipeline, from: ids, with: {file: parts/sink.yaml}}
        """))
        .contains("sunk.csv", "a/write");
  }

  @Test
  void aRingOfFilesIsRefused() throws IOException {
    write("a.yaml", "transforms: {p: {type: pipeline, with: {file: b.yaml}}}");
    write("b.yaml", "transforms: {p: {type: pipeline, with: {file: a.yaml}}}");
    assertThat(trial().refusal("p: {type: pipeline, with: {file: a.yaml}}"))
        .containsPattern("cannot run itself: .*a.yaml -> .*b.yaml -> .*a.yaml");
  }

  @Test
  void endsThatDoNotMeetAreRefused() {
    assertThat(trial().refusal("p: {type: pipeline, from: ids, with: {file: source.yaml}}"))
        .contains("takes no rows");
    assertThat(trial().refusal("p: {type: pipeline, with: {file: times.yaml}}"))
        .contains("nothing gives this pipeline rows");
    assertThat(
            trial()
                .refusal(
                    """
        p: {type: pipeline, from: ids, with: {file: parts/sink.yaml}}
        after: {type: limit, from: p, with: {rows: 1}}
        """))
        .contains("hands on no rows");
  }

  @Test
  void anUnknownParameterOrAWorkflowIsRefused() throws IOException {
    write("flow.yaml", "actions: {}");
    assertThat(
            trial()
                .refusal(
                    "p: {type: pipeline, from: ids, with: {file: times.yaml, parameters: {BYE: 1}}}"))
        .contains("did you mean \"BY\"?");
    assertThat(trial().refusal("p: {type: pipeline, with: {file: flow.yaml}}"))
        .contains("is a workflow");
  }

  @Test
  void explainShowsTheTransformsInside() {
    assertThat(
            trial().plan("p: {type: pipeline, from: ids, with: {file: parts/sink.yaml}}").explain())
        .contains("p/write: csv-output", "sunk.csv");
  }

  @Test
  void previewReachesAPartAndItsTransformsAndWritesNothing() throws IOException {
    write(
        "logged.yaml",
        SOURCE.replace("from: rows", "from: write")
            + "  write: {type: csv-output, from: rows, with: {file: log.csv}}\n");
    Path file =
        write(
            "outer.yaml",
            """
        transforms:
          source: {type: pipeline, with: {file: logged.yaml}}
          p: {type: pipeline, from: source, with: {file: times.yaml}}
        """);
    try (Engine engine = new Engine(Catalog.ofClassPath(getClass().getClassLoader(), Map.of()))) {
      assertThat(engine.preview(file, new Options(), "p", 5).rows())
          .containsExactly(List.of(14L), List.of(16L));
      assertThat(engine.preview(file, new Options(), "p/in", 1).rows())
          .containsExactly(List.of(7L));
    }
    assertThat(folder.resolve("log.csv")).doesNotExist();
  }
}
