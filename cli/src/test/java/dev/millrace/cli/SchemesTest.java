package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.Pipeline;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bundled plugins at the addresses of a scheme that they do not know. */
class SchemesTest {
  private static final Rows ROWS = Rows.of("k: text, v: text").row("a", "x").row("b", "y");

  @TempDir Path folder;

  /** Fills in the folder's address for each {@code ~}. */
  private String at(String yaml) {
    return yaml.replace("~", "disk://ann:swordfish@any" + folder);
  }

  private Outcome run(String transforms, String... collected) {
    return new Trial(folder).given("in", ROWS).run(at(transforms), collected);
  }

  private Rows read(String type, String file) {
    return run("read: {type: %s, with: {file: '%s'}}".formatted(type, file), "read").rows("read");
  }

  private Path create(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), content);
  }

  @ParameterizedTest
  @CsvSource({"csv, csv", "csv, csv.gz", "json, jsonl.gz", "parquet, parquet", "excel, xlsx"})
  void everyFormatIsSplitAndReadBackThroughAGlob(String format, String ending) {
    run("write: {type: %s-output, from: in, with: {file: '~/out/{k}/part.%s', split-by: k}}"
            .formatted(format, ending))
        .succeeded();

    assertThat(folder.resolve("out/b/part." + ending)).isRegularFile();
    assertThat(read(format + "-input", "~/out/**/*." + ending).values()).isEqualTo(ROWS.values());
  }

  @Test
  void parquetStaysParquetUnderANameThatEndsInGz() throws IOException {
    run("write: {type: parquet-output, from: in, with: {file: a.parquet.gz}}").succeeded();

    assertThat(Files.readAllBytes(folder.resolve("a.parquet.gz"))).startsWith('P', 'A', 'R', '1');
  }

  @Test
  void rowsAreAppendedBelowTheHeaderThatIsThere() throws IOException {
    Path file = create("a.csv", "k,v\nold,row");

    run("write: {type: csv-output, from: in, with: {file: '~/a.csv', append: true}}").succeeded();

    assertThat(file).hasContent("k,v\nold,row\na,x\nb,y\n");
  }

  @Test
  void aFailedRunLeavesNothing() {
    Outcome outcome =
        run(
            """
            write: {type: csv-output, from: in, with: {file: '~/out/a.csv.gz'}}
            stop: {type: abort, from: write, with: {message: enough}}
            """);

    assertThat(outcome.failure()).contains("enough");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFileThatChangesAfterPlanningFailsTheRun() throws IOException {
    create("a.csv", "n\n1\n");
    Pipeline pipeline =
        new Trial(folder)
            .plan(
                at(
                    """
                    read: {type: csv-input, with: {file: '~/a.csv'}}
                    write: {type: csv-output, from: read, with: {file: b.csv}}
                    """));
    create("a.csv", "n\n1\n2\n");

    assertThat(pipeline.run().failure().orElseThrow().message())
        .contains("a.csv: it has changed")
        .doesNotContain("swordfish");
  }

  @Test
  void aGlobLeavesOutHiddenFilesAndThePipelinesOwnOutput() throws IOException {
    create("in [1]/a.csv", "n\n1\n");
    create("in [1]/.b.csv", "n\n2\n");
    String pipeline =
        """
        read: {type: csv-input, with: {file: '~/in [1]/*.csv'}}
        write: {type: csv-output, from: read, with: {file: '~/in [1]/all.csv'}}
        """;

    run(pipeline).succeeded();
    run(pipeline).succeeded();

    assertThat(folder.resolve("in [1]/all.csv")).hasContent("n\n1\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          type: csv-input, with: {file: 'zz://bucket/a.csv'}              | no plugin has the scheme zz://
          type: csv-output, from: in, with: {file: 'zz://bucket/a.csv'}   | or one of disk, http, https
          type: list-files, with: {files: 'zz://bucket/'}                 | no plugin has the scheme zz://
          type: csv-input, with: {file: '~/a.csv'}                        | a.csv: no such file
          type: csv-input, with: {file: '~/*.csv'}                        | no file matches disk://any/
          type: csv-input, with: {file: '~'}                              | it is a folder
          """)
  void whatCannotBeDoneIsRefusedWithoutThePassword(String transform, String reason) {
    assertThat(new Trial(folder).given("in", ROWS).refusal(at("it: {" + transform + "}")))
        .contains(reason)
        .doesNotContain("swordfish");
  }

  @Test
  void anOutputIsRefusedWhereFilesCanOnlyBeRead() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String write = "it: {type: csv-output, from: in, with: {file: 'https://127.0.0.1:%d/a'}}";

      assertThat(
              new Trial(folder).given("in", ROWS).refusal(write.formatted(server.getLocalPort())))
          .contains("https:// can only be read");
    }
  }

  @Test
  void aPathFromTheDataStaysInItsFolder() {
    Outcome outcome =
        new Trial(folder)
            .given("in", Rows.of("p: text").row("../a.csv"))
            .run(at("write: {type: csv-output, from: in, with: {file: '~/out', path-by: p}}"));

    assertThat(outcome.failure()).contains("leads outside that folder");
  }

  @ParameterizedTest
  @CsvSource({"in", "in/*.csv"})
  void filesAreListed(String what) throws IOException {
    create("in/b.csv", "22");
    create("in/a.csv", "1");
    create("in/deeper/c.csv", "");

    Rows rows =
        run("list: {type: list-files, with: {files: '~/" + what + "'}}", "list").rows("list");

    assertThat(rows.values().stream().map(row -> row.subList(0, 5)))
        .containsExactly(
            List.of(at("~/in/a.csv"), "a.csv", at("~/in"), "csv", 1L),
            List.of(at("~/in/b.csv"), "b.csv", at("~/in"), "csv", 2L));
  }

  @Test
  void aWorkflowFindsCopiesMovesAndDeletes() throws IOException {
    create("in/a.csv", "1");
    create("in/b.csv", "2");

    new WorkflowTrial(folder)
        .succeed(
            at(
                """
                up: {type: files, with: {move: in/*.csv, to: '~/drop/'}}
                there: {type: file-exists, with: {file: '~/drop/*.csv'}}
                down: {type: files, with: {copy: '~/drop/*.csv', to: got/}}
                again: {type: files, with: {copy: '~/drop/*.csv', to: got/}}
                tidy: {type: files, with: {delete: '~/drop/a.*'}}
                gone: {type: file-exists, with: {file: '~/drop/a.csv', absent: true}}
                """));

    assertThat(folder.resolve("in")).isEmptyDirectory();
    assertThat(folder.resolve("drop").toFile().list()).containsExactly("b.csv");
    assertThat(folder.resolve("got/a.csv")).hasContent("1");
    assertThat(folder.resolve("got/b.csv")).hasContent("2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          copy: '~/a', to: '~/b'                          | that exists, with other contents
          move: '~/a', to: '~/./a'                        | one and the same
          copy: ['~/a', '~/in/a'], to: '~/out/'           | would both become
          delete: '~/in'                                  | takes only files
          """)
  void noFileIsLost(String settings, String reason) throws IOException {
    Path a = create("a", "1");
    Path b = create("b", "22");
    create("in/a", "3");

    assertThat(new WorkflowTrial(folder).failure(at("it: {type: files, with: {" + settings + "}}")))
        .contains(reason)
        .doesNotContain("swordfish");
    assertThat(a).hasContent("1");
    assertThat(b).hasContent("22");
  }

  @Test
  void noTargetMayBeAnotherOfTheSources() throws IOException {
    Path today = create("in/a", "1");
    Path yesterday = create("in/a.1", "22");
    String rotate =
        "it: {type: files, with: {move: '~/in/a*', to: '~/in/', rename: '{name}.1', overwrite: true}}";

    assertThat(new WorkflowTrial(folder).failure(at(rotate)))
        .contains("one of the sources too")
        .doesNotContain("swordfish");
    assertThat(today).hasContent("1");
    assertThat(yesterday).hasContent("22");
  }
}
