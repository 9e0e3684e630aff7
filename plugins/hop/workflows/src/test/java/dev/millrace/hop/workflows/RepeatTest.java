package dev.millrace.hop.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepeatTest {
  private static final String COUNTER = "keep_values=Y parameters{parameter{name=N value=x}} ";

  @TempDir Path folder;

  /** Saves a workflow that says N and adds an x to it, with some hops for when it is xxx. */
  private void saveTurn(String scope, String hops) {
    new Hwf(folder)
        .say("say", "${N}")
        .set("grow", "N", "${N}x", scope)
        .add("full", "SIMPLE_EVAL", "valuetype=variable variablename=N comparevalue=xxx")
        .add("stop", "EndRepeat", "")
        .hops("start * say, say + grow, grow + full, full - success, " + hops)
        .save("turn.hwf");
  }

  private Hwf repeating(String options) {
    return new Hwf(folder)
        .add("loop", "Repeat", "filename=${Internal.Entry.Current.Folder}/turn.hwf " + options)
        .hops("start * loop, loop + after, loop - handler");
  }

  @Test
  void itRunsUntilTheVariableHasItsValueInAnyCase() {
    saveTurn("PARENT_WORKFLOW", "full + success");
    Hwf workflow = repeating(COUNTER + "variable_name=N variable_value=XXXX");
    assertThat(workflow.outcome())
        .isEqualTo(workflow.convertedOutcome())
        .isEqualTo("x xx xxx after succeeded");
  }

  @Test
  void endRepeatEndsTheLoopOnceItsWorkflowHasEnded() {
    saveTurn("PARENT_WORKFLOW", "full + stop, stop + last");
    Hwf workflow = repeating(COUNTER);
    assertThat(workflow.outcome())
        .isEqualTo(workflow.convertedOutcome())
        .isEqualTo("x xx last after succeeded");
  }

  @Test
  void aPipelineEndsTheLoopBySettingTheVariable() {
    new HopTrial(folder)
        .grid("get", "n: String", "xxxx")
        .add(
            "set",
            "SetVariable",
            "fields{field{field_name=n variable_name=N variable_type=ROOT_WORKFLOW}}")
        .hop("get", "set")
        .save("turn.hpl");
    Hwf workflow =
        new Hwf(folder)
            .add(
                "loop",
                "Repeat",
                "filename=${HERE}/turn.hpl variable_name=N variable_value=xxxx " + COUNTER)
            .say("say", "${N}")
            .hops("start * loop, loop + say");
    assertThat(workflow.outcome()).isEqualTo("xxxx succeeded");
  }

  @Test
  void aPipelinesParameterWithNoDefaultHidesTheWorkflowsVariable() {
    new HopTrial(folder)
        .parameter("P", "")
        .grid("none", "p: String")
        .then(
            "set",
            "SetVariable",
            "fields{field{field_name=p variable_name=SEEN variable_type=ROOT_WORKFLOW default_value='[${P}]'}}")
        .save("turn.hpl");
    Hwf workflow =
        new Hwf(folder)
            .set("set", "P", "outer", "CURRENT_WORKFLOW")
            .add("loop", "Repeat", "filename=${HERE}/turn.hpl variable_name=SEEN")
            .say("say", "${SEEN}")
            .hops("start * set, set + loop, loop + say");

    assertThat(workflow.outcome()).isEqualTo("[] succeeded");
  }

  @Test
  void aFailedTurnEndsTheLoop() {
    saveTurn("PARENT_WORKFLOW", "full + abort");
    assertThat(repeating(COUNTER).outcome()).isEqualTo("x xx handler failed");
  }

  @Test
  void nothingRunsIfTheVariableIsSetAlready() {
    saveTurn("PARENT_WORKFLOW", "full + success");
    assertThat(repeating("variable_name=HERE").outcome()).isEqualTo("after succeeded");
    assertThat(repeating("variable_name=N parameters{parameter{name=N value=x}}").outcome())
        .isEqualTo("x after succeeded");
  }

  @Test
  void aVariableThatStaysInTheRepeatedWorkflowIsRefused() {
    saveTurn("CURRENT_WORKFLOW", "full + stop");
    assertThatThrownBy(repeating(COUNTER)::outcome)
        .hasMessageContaining("the variable N, which stays in the repeated workflow");
  }
}
