package dev.millrace.actions.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.workflow.ActionPath;
import dev.millrace.engine.workflow.WorkflowListener;
import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowsAndFollowUpsTest {
  @TempDir Path folder;
  WorkflowTrial trial;

  @BeforeEach
  void setUp() throws IOException {
    trial = new WorkflowTrial(folder);
    Files.createDirectory(folder.resolve("in"));
    for (String name : new String[] {"a1.csv", "a[1].csv", "it's, b.csv"}) {
      Files.writeString(folder.resolve("in").resolve(name), name);
    }
  }

  private String[] namesIn(String name) {
    return folder.resolve(name).toFile().list();
  }

  private static String files(String name, String settings) {
    return name + ": {type: files, with: {" + settings + "}}\n";
  }

  private String afterRows(String rows, String settings) throws IOException {
    Files.writeString(
        folder.resolve("give.yaml"),
        """
        transforms:
          rows: {type: grid, with: {fields: {path: text, target: text}, rows: %s}}
          out: {type: rows-output, from: rows}
        """
            .formatted(rows));
    return "give: {type: pipeline, with: {file: give.yaml}}\n"
        + files("x", "rows: give, " + settings);
  }

  @Test
  void aRowNamesOneFileAndNeverAGlob() throws IOException {
    trial.succeed(
        afterRows(
            "[['in/a[1].csv', one/], [null, null], [in/a1.csv, two.csv]]",
            "fields: {move: path, to: target}"));
    trial.succeed(afterRows("[['in/*.csv', null]]", "fields: {delete: path}"));
    assertThat(namesIn("one")).containsExactly("a[1].csv");
    assertThat(folder.resolve("two.csv")).hasContent("a1.csv");
    assertThat(namesIn("in")).containsExactly("it's, b.csv");
  }

  @Test
  void rowsThatNameOneArchiveAreAllInIt() throws IOException {
    trial.succeed(
        afterRows(
            "[[in/a1.csv, x.zip], ['in/a[1].csv', ./x.zip]]",
            "fields: {zip: path, to: target}, overwrite: true, then: {delete: true}"));
    assertThat(namesIn("in")).hasSize(1);
    try (ZipFile zip = new ZipFile(folder.resolve("x.zip").toFile())) {
      assertThat(zip.size()).isEqualTo(2);
    }
  }

  @Test
  void aRowDoesNotOverwriteTheFileOfAnEarlierOne() throws IOException {
    String rows = "[[in/a1.csv, x], ['in/a[1].csv', ./x]]";
    assertThat(trial.failure(afterRows(rows, "fields: {move: path, to: target}, overwrite: true")))
        .contains("row 2", "would both become");
    assertThat(folder.resolve("x")).hasContent("a1.csv");
    assertThat(namesIn("in")).hasSize(2);
  }

  @Test
  void aBadRowIsFoundBeforeAFileIsTouched() throws IOException {
    assertThat(trial.failure(afterRows("[[in/a1.csv, x], ['', x]]", "fields: {delete: path}")))
        .contains("row 2", "is empty");
    assertThat(trial.failure(afterRows("[[., x]]", "fields: {delete-folder: path}")))
        .contains("row 1", "will not delete");
    assertThat(namesIn("in")).hasSize(3);
  }

  @Test
  void whatIsCapturedCanBeGivenToALaterActionEvenIfItIsNothing() {
    trial.succeed(
        files(
                "a",
                "copy: ['in/a[1].csv', 'in/it*'], to: out/, capture: {sources: S, targets: T, count: N}")
            + files("b", "delete: '${S}'")
            + files("c", "move: '${T}', to: 'got${N}/'")
            + files("d", "copy: in, pick: {names: none}, to: out/, capture: {sources: S}")
            + files("e", "move: '${S}', to: never/"));
    assertThat(namesIn("in")).containsExactly("a1.csv");
    assertThat(namesIn("got2")).containsExactlyInAnyOrder("a[1].csv", "it's, b.csv");
  }

  @Test
  void aFailureThatIsIgnoredSparesItsSource() throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("a1.csv"), "other");
    trial.succeed(
        files(
            "x",
            "copy: [none, in/a1.csv, 'in/it*'], to: out/, ignore-failures: true, then: {delete: true}"));
    assertThat(namesIn("in")).containsExactlyInAnyOrder("a1.csv", "a[1].csv");
  }

  @Test
  void aSourceThatACopySkipsStays() throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("out")).resolve("a1.csv"), "other");
    trial.succeed(files("x", "copy: 'in/*', to: out/, existing: skip, then: {to: done/}"));
    assertThat(namesIn("in")).containsExactly("a1.csv");
    assertThat(namesIn("done")).hasSize(2);
  }

  @Test
  void aLinkThatIsZippedGoesAndNotItsFile() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("in/a1.csv"));
    trial.succeed(files("x", "zip: link, to: all.zip, then: {delete: true}"));
    assertThat(namesIn(".")).doesNotContain("link");
    assertThat(namesIn("in")).hasSize(3);
  }

  @Test
  void aRetryOfTheFollowUpDoesNotZipAgain() throws IOException {
    Path obstacle =
        Files.writeString(Files.createDirectory(folder.resolve("done")).resolve("a1.csv"), "x");
    WorkflowListener mender =
        new WorkflowListener() {
          @Override
          public void retrying(ActionPath action, String cause, int attempt, Duration pause) {
            assertThat(obstacle.toFile().delete()).isTrue();
          }
        };
    String workflow =
        "x: {type: files, with: {zip: 'in/*', to: all.zip, existing: append, then: {to: done/}}, retries: 1, retry-pause: 0}";
    assertThat(trial.check(workflow).run(mender).succeeded()).isTrue();
    assertThat(namesIn("done")).hasSize(3);
    try (ZipFile zip = new ZipFile(folder.resolve("all.zip").toFile())) {
      assertThat(zip.size()).isEqualTo(3);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          zip: "*", to: a.zip, then: {delete: true}  | every file in the workflow's folder
          move: a, to: b, then: {delete: true}       | existing: skip
          copy: a, to: b, then: {to: done}           | then: {to: done/}
          delete: a, rows: latest                    | a field names the files
          rows: latest, fields: {delete: a, too: b}  | no field can give
          """)
  void aMistakeIsRefusedBeforeTheRun(String settings, String message) {
    assertThat(trial.refusal(files("x", settings))).contains(message);
  }
}
