package dev.millrace.actions.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunWorkflowTest extends ActionContract {
  private static final String INNER =
      """
      parameters: {ID: }
      actions:
        write: {type: pipeline, with: {file: write.yaml, parameters: {ID: "${ID}"}}}
      """;
  private static final String WRITE =
      """
      parameters: {ID: }
      transforms:
        rows: {type: grid, with: {fields: {id: text}, rows: [["${ID}"]]}}
        write: {type: csv-output, from: rows, with: {file: out.csv, encoding: US-ASCII}}
      """;

  @TempDir Path folder;

  private static ActionCase writing(String id) {
    return ActionCase.of(
            new RunWorkflow(), "{file: inner.yaml, parameters: {ID: %s}}".formatted(id))
        .givenFile("inner.yaml", INNER)
        .givenFile("write.yaml", WRITE);
  }

  @Override
  protected List<ActionCase> cases() {
    return List.of(
        writing("7").expectFile("out.csv", "id\n7\n"), writing("é").expectFailure("US-ASCII"));
  }

  @Test
  void aPipelineOrAMissingParameterIsRefused() throws IOException {
    Files.writeString(folder.resolve("inner.yaml"), INNER);
    Files.writeString(folder.resolve("write.yaml"), WRITE);
    WorkflowTrial trial = new WorkflowTrial(folder);
    assertThat(trial.refusal("a: {type: workflow, with: {file: write.yaml}}"))
        .contains("type: pipeline");
    assertThat(trial.refusal("a: {type: workflow, with: {file: inner.yaml}}"))
        .contains("requires the parameter ID");
  }

  @Test
  void aWorkflowCannotRunItself() {
    assertThat(new WorkflowTrial(folder).refusal("a: {type: workflow, with: {file: trial.yaml}}"))
        .contains("cannot run itself");
  }
}
