package dev.millrace.actions.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.metrics.WorkflowReport;
import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HandingOnTest {
  private static final String SHOW = "{type: pipeline, with: {file: show.yaml, rows: latest}}";

  @TempDir Path folder;
  private WorkflowTrial trial;

  @BeforeEach
  void writePipelines() throws IOException {
    trial = new WorkflowTrial(folder);
    write(
        "give.yaml",
        """
        transforms:
          rows: {type: grid, with: {fields: {id: text}, rows: [["${ID}"]]}}
          out: {type: rows-output, from: rows}
        """);
    write(
        "show.yaml",
        """
        transforms:
          in: {type: rows-input, with: {fields: {id: text}, optional: true}}
          set: {type: set, from: in, with: {parameters: {SEEN: id}, defaults: {SEEN: nothing}}}
        """);
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private static String give(String id) {
    return "{type: pipeline, with: {file: give.yaml, inherit: true, parameters: {ID: %s}}}"
        .formatted(id);
  }

  @Test
  void aValueGoesAsFarAsItsReach() throws IOException {
    write(
        "inner.yaml",
        """
        actions:
          a: {type: set, with: {parameters: {A: inner}}}
          b: {type: set, with: {parameters: {B: inner}, reach: parent}}
          c: {type: set, with: {parameters: {C: inner}, reach: root}}
        """);
    write(
        "middle.yaml",
        """
        actions:
          run: {type: workflow, with: {file: inner.yaml}}
          say: {type: note, with: {text: "${A} ${B} ${C}"}}
        """);
    trial.succeed(
        """
        start: {type: set, with: {parameters: {A: top, B: top}}}
        run: {type: workflow, with: {file: middle.yaml, inherit: true}}
        say: {type: note, with: {text: "${A} ${B} ${C}"}}
        """);
    assertThat(trial.notes()).containsExactly("top inner inner", "top top inner");
  }

  @Test
  void theLatestRowsGoIntoAndOutOfAWorkflow() throws IOException {
    write(
        "inner.yaml",
        """
        actions:
          show: %s
          say: {type: note, with: {text: "${SEEN}"}}
          give: %s
        """
            .formatted(SHOW, give("inner")));
    trial.succeed(
        """
        give: %s
        run: {type: workflow, with: {file: inner.yaml, rows: latest}}
        show: %s
        say: {type: note, with: {text: "${SEEN}"}}
        clear: {type: set, with: {clear-rows: true}}
        again: %2$s
        last: {type: note, with: {text: "${SEEN}"}}
        """
            .formatted(give("outer"), SHOW));
    assertThat(trial.notes()).containsExactly("outer", "inner", "nothing");
  }

  @Test
  void eachActionOfAListStartsWithTheSameRows() {
    trial.succeed(
        """
        first: %s
        fork: {type: note, with: {text: fork}, on-success: [second, show]}
        second: %s
        show: %s
        say: {type: note, with: {text: "${SEEN}"}}
        """
            .formatted(give("first"), give("second"), SHOW));
    assertThat(trial.notes()).containsExactly("fork", "first");
  }

  @Test
  void forEachGivesAWorkflowItsRowAndLetsValuesWithAReachOut() throws IOException {
    write(
        "inner.yaml",
        """
        actions:
          show: %s
          set: {type: set, with: {parameters: {OUT: "${PREFIX}${SEEN}"}, reach: parent}}
        """
            .formatted(SHOW));
    trial.succeed(
        """
        start: {type: set, with: {parameters: {PREFIX: id-}}}
        give: %s
        each: {type: for-each, with: {rows: latest, file: inner.yaml, fields: {}, inherit: true}}
        say: {type: note, with: {text: "${OUT}"}}
        """
            .formatted(give("7")));
    assertThat(trial.notes()).containsExactly("id-7");
  }

  @Test
  void aRestartGoesBackToTheActionThatGaveTheLatestRows() {
    WorkflowReport report =
        trial
            .type("fail", new Failing())
            .run(
                """
        early: %s
        give: %s
        fail: {type: fail}
        show: %s
        """
                    .formatted(give("1"), give("2"), SHOW));
    assertThat(report.restart().orElseThrow().action()).isEqualTo("give");
  }

  record None() {}

  private static final class Failing implements Action<None> {
    @Override
    public ActionPlan plan(None settings, ActionPlanning planning) {
      return ActionPlan.of(
          context -> {
            throw new Failure("no");
          });
    }
  }
}
