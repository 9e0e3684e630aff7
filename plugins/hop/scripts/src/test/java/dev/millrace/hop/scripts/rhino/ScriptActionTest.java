package dev.millrace.hop.scripts.rhino;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.testkit.ActionCase;
import dev.millrace.testkit.ActionContract;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScriptActionTest extends ActionContract {
  private static ActionCase action(String settings) {
    return ActionCase.of(new ScriptAction(), "{" + settings + "}");
  }

  @Override
  protected List<ActionCase> cases() {
    return List.of(
        action("script: \"log.logBasic(action.getVariable('A')); true\", variables: {A: hello}")
            .expectMessage("hello"),
        action("script: 1 > 2").expectFalse("the script's result is false"),
        action("script: \"throw 'no'\"").expectFailure("line 1 of the script: no"),
        action("script: \"while (true) {}\"").expectToWait(),
        action(
                "script: \"var nr = parseInt(parent_workflow.getVariable('N')) + 1; parent_workflow.setVariable('N', nr); nr > 9\", variables: {N: 4}, answer: YES")
            .expectValue("N", "5")
            .expectValue("YES", "false"));
  }

  @Test
  void thePreviousResultIsRefused() {
    assertThatThrownBy(() -> ScriptAnalysis.ofAction("true;\nlines_written > 0"))
        .hasMessage("line 2 of the script: lines_written is not supported");
  }
}
