package dev.millrace.actions.condition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import dev.millrace.testkit.WorkflowTrial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IfTest extends ActionContract {
  @TempDir Path folder;

  @Override
  protected List<ActionCase> cases() {
    return List.of(
        ActionCase.of(new If(), "condition: 2 > 1"),
        ActionCase.of(new If(), "condition: now() > instant '2020-01-01T00:00:00Z'"),
        ActionCase.of(new If(), "condition: 1 > 2").expectFalse("1 > 2 is false"),
        ActionCase.of(new If(), "condition: 1 > null").expectFalse("is null"),
        ActionCase.of(new If(), "condition: 1 // (length(uuid()) - 36) > 0")
            .expectFailure("division by zero"));
  }

  @Test
  void countsALoopWithSet() {
    WorkflowTrial trial = new WorkflowTrial(folder);
    trial.succeed(
        """
        start: {type: set, with: {parameters: {N: 8}}}
        more: {type: if, with: {condition: ":N <= 10"}, on-failure: end}
        turn: {type: note, with: {text: "${N}"}}
        next: {type: set, with: {calculate: {N: ":N + 1"}}, on-success: more}
        """);
    assertThat(trial.notes()).containsExactly("8", "9", "10");
  }

  @Test
  void aValueNeverBecomesCode() {
    String failure =
        new WorkflowTrial(folder)
            .failure(
                """
                start: {type: set, with: {parameters: {NAME: "x' or 'a' = 'a"}}}
                test: {type: if, with: {condition: ":NAME = 'a'"}}
                """);
    assertThat(failure).contains(":NAME = 'a' is false");
  }

  @Test
  void aValueOfTheWrongTypeIsAFailureAndNoBranch() {
    String failure =
        new WorkflowTrial(folder)
            .failure(
                """
                start: {type: set, with: {parameters: {N: many}}}
                test: {type: if, with: {condition: ":N > 1"}, on-failure: end}
                """);
    assertThat(failure).contains("many");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1 >", "1 + 1", ":MISSING = 1", "field = 1"})
  void aMistakeIsRefusedBeforeTheRun(String condition) {
    assertThat(
            new WorkflowTrial(folder)
                .refusal("test: {type: if, with: {condition: '%s'}}".formatted(condition)))
        .contains("trial.yaml:2", condition);
  }
}
