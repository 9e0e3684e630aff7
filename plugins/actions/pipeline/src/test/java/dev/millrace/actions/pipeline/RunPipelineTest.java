package dev.millrace.actions.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.metrics.WorkflowReport;
import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunPipelineTest extends ActionContract {
  private static final String GIVE =
      """
      parameters: {ID: 1}
      transforms:
        rows: {type: grid, with: {fields: {id: integer}, rows: [["${ID}"], [2]]}}
        out: {type: rows-output, from: rows}
      """;
  private static final String TAKE =
      """
      transforms:
        in: {type: rows-input}
        write: {type: csv-output, from: in, with: {file: out.csv}}
      """;
  private static final String FIRST =
      "give: {type: pipeline, with: {file: give.yaml, parameters: {ID: 9}}}\n";

  @TempDir Path folder;

  @Override
  protected List<ActionCase> cases() {
    return List.of(
        ActionCase.of(new RunPipeline(), "{file: take.yaml, rows: give}")
            .givenFile("give.yaml", GIVE)
            .givenFile("take.yaml", TAKE)
            .after(FIRST)
            .expectFile("out.csv", "id\n9\n2\n"),
        ActionCase.of(new RunPipeline(), "file: slow.yaml")
            .givenFile(
                "slow.yaml",
                """
                transforms:
                  rows: {type: generate, with: {rows: 1, fields: {id: 1}}}
                  write: {type: csv-output, from: rows, with: {file: out.csv}}
                  wait: {type: delay, from: write, with: {per-row: 1h}}
                """)
            .expectToWait());
  }

  private WorkflowTrial trial() throws IOException {
    Files.writeString(folder.resolve("give.yaml"), GIVE);
    Files.writeString(folder.resolve("take.yaml"), TAKE);
    return new WorkflowTrial(folder);
  }

  @Test
  void rowsThatGoToDiskServeSeveralActionsAndAreFreed() throws IOException {
    WorkflowTrial trial = trial();
    Files.writeString(
        folder.resolve("give.yaml"),
        """
        transforms:
          rows: {type: generate, with: {rows: 300000, fields: {name: abcdefgh}}}
          out: {type: rows-output, from: rows}
        """);
    WorkflowReport report =
        trial.succeed(
            """
        give: {type: pipeline, with: {file: give.yaml}}
        once: {type: pipeline, with: {file: take.yaml, rows: give}}
        twice: {type: pipeline, with: {file: take.yaml, rows: give}}
        """);
    assertThat(report.actions()).hasSize(3);
    assertThat(folder.resolve("out.csv")).hasContent("name\n" + "abcdefgh\n".repeat(300_000));
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("give.yaml", "take.yaml", "out.csv");
  }

  @Test
  void rowsWithoutAGiverOrATakerAreRefused() throws IOException {
    assertThat(trial().refusal("take: {type: pipeline, with: {file: take.yaml}}"))
        .contains("nothing gives this pipeline rows");
    assertThat(
            trial().refusal(FIRST + "again: {type: pipeline, with: {file: give.yaml, rows: give}}"))
        .contains("needs a rows-input");
    assertThat(
            trial()
                .refusal("take: {type: pipeline, with: {file: take.yaml, rows: give}}\n" + FIRST))
        .contains("it must run first");
  }

  @Test
  void aWrongFileOrParameterIsRefused() throws IOException {
    Files.writeString(folder.resolve("flow.yaml"), "actions: {}");
    assertThat(trial().refusal("a: {type: pipeline, with: {file: flow.yaml}}"))
        .contains("type: workflow");
    assertThat(trial().refusal("a: {type: pipeline, with: {file: gone.yaml}}"))
        .contains("there is no file");
    assertThat(trial().refusal(FIRST.replace("ID", "IDS"))).contains("did you mean \"ID\"?");
  }
}
