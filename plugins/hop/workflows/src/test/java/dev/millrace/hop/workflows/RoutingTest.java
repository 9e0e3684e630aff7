package dev.millrace.hop.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      start * a, a + b, a - c, a x d                           | a b succeeded
      start x a                                                | succeeded
      start * dummy, dummy + a                                 | succeeded
      start * fail, fail + a                                   | failed
      start * no, no + a                                       | failed
      start * fail, fail - a                                   | a failed
      start * no, no - a                                       | a succeeded
      start * fail, fail - success                             | succeeded
      start * fail, fail * a, a + pass                         | a succeeded
      start * fail1, fail1 - fail2, fail2 - success            | succeeded
      start * fail, fail - no, no - a                          | a succeeded
      start * fail, fail - a, fail - pass                      | a succeeded
      start * fail, fail - a, fail - b                         | a b failed
      start * fail, start * a                                  | a succeeded
      start * a, start * fail                                  | a failed
      start * a, start * b, a + fail, b + fail                 | a b failed
      start * fail, start * b, fail - a                        | a b succeeded
      start * a, start * b, a + abort, abort * success         | a failed
      start * a, start * b, a + c, b + c                       | a c b c succeeded
      start * fork, fork * fail, fork * a                      | a failed
      start * fork, fork * no, fork * a                        | a succeeded
      start * fork, fork * pass, fork * dummy, pass + join, dummy * join, join + a | a succeeded
      start * fork, fork * no, fork * dummy, no + join, dummy * join, join + a     | failed
      start * fork, fork * no, fork * dummy, no + join, dummy * join, join - success | succeeded
      start * fork, fork * no, fork * dummy, no - join, dummy * join, join + a     | a succeeded
      start * fork, fork * fail, fork * dummy, fail * join, dummy * join, join + a | a succeeded
      start * fork, fork * fail, fork * dummy, fail + join, dummy * join, join - success | failed
      start * fork, fork * fail, fork * dummy, fail + join, fail - a, a + success, dummy * join, join + b | a failed
      start * fork, fork * a, fork * join, a + join, join + b                      | a b succeeded
      start * fork, fork * a, fork * dummy, fork * fail, a + join, dummy * join, join + b | a b failed
      start * fork, fork * a, fork * dummy1, fork * dummy2, a + join1, dummy1 * join1, join1 + b, b + join2, dummy2 * join2, join2 + c | a b c succeeded
      start * fork1, fork1 * fork2, fork1 * dummy1, fork2 * a, fork2 * dummy2, a + join, dummy1 * join, dummy2 * join, join + b | a b succeeded
      start * fork1, fork1 * a, fork1 * dummy1, a + join1, dummy1 * join1, join1 + fork2, fork2 * b, fork2 * dummy2, b + join2, dummy2 * join2, join2 + c | a b c succeeded
      start * fork, fork * dummy1, fork * dummy2, dummy1 * a, dummy2 * a           | a a succeeded
      start * a, a + join, join + b                            | a b succeeded
      start * end, end + latest                                | end latest succeeded
      """)
  void hopsGiveTheOutcomeThatTheyHaveInHop(String hops, String outcome) {
    Hwf workflow = new Hwf(folder).hops(hops);
    assertThat(workflow.outcome()).isEqualTo(outcome);
    if (!hops.contains("fail")) {
      assertThat(workflow.convertedOutcome()).isEqualTo(outcome);
    }
  }

  @Test
  void aBranchCanWaitForALaterOne() {
    Hwf workflow =
        new Hwf(folder)
            .add("look", "FILE_EXISTS", "filename=${HERE}/made")
            .add("make", "CREATE_FOLDER", "foldername=${HERE}/made")
            .hops("start * fork, fork * look, fork * make, look - look, look + a");
    assertThat(workflow.outcome()).isEqualTo("a succeeded");
  }

  @Test
  void branchesThatHopWouldRunInNoFixedWayAreRefused() {
    assertThatThrownBy(new Hwf(folder).hops("start * a, start * b, a + join, b + join")::outcome)
        .hasMessageContaining("join: a Join whose hops do not all come from branches");
    assertThatThrownBy(new Hwf(folder).hops("start * fork, fork * a, fork * b, a + fork")::outcome)
        .hasMessageContaining("fork: a parallel branch that leads back to its start");
    Hwf waiting =
        new Hwf(folder)
            .add("look", "SIMPLE_EVAL", "valuetype=variable variablename=PASSED comparevalue=Y")
            .hops("start * fork, fork * look, fork * pass, look - look");
    assertThatThrownBy(waiting::outcome)
        .hasMessageContaining("look: using the variable PASSED, which pass sets in a parallel");
  }

  @Test
  void branchesCanRunOneWorkflowThatHasVariablesOfItsOwn() {
    new Hwf(folder).hops("start * pass").save("child.hwf");
    Hwf workflow =
        new Hwf(folder)
            .run("one", "child.hwf", "")
            .run("two", "child.hwf", "")
            .hops("start * fork, fork * one, fork * two");
    assertThat(workflow.outcome()).isEqualTo("succeeded");
  }

  @Test
  void eachBranchCanHaveASimpleEvaluation() {
    String test = "valuetype=variable variablename=a.b comparevalue=x";
    Hwf workflow =
        new Hwf(folder)
            .parameters("parameter{name=a.b default_value=x}")
            .add("one", "SIMPLE_EVAL", test)
            .add("two", "SIMPLE_EVAL", test)
            .hops("start * fork, fork * one, fork * two");
    assertThat(workflow.outcome()).isEqualTo("succeeded");
  }

  @Test
  void aLoopRunsUntilItsTestSaysSo() {
    Hwf workflow =
        new Hwf(folder)
            .parameters("parameter{name=N default_value=x}")
            .set("grow", "N", "${N}x", "CURRENT_WORKFLOW")
            .say("say", "${N}")
            .add("done", "SIMPLE_EVAL", "valuetype=variable variablename=N comparevalue=xxx")
            .hops("start * grow, grow + say, say + done, done - grow, done + success");
    assertThat(workflow.outcome())
        .isEqualTo(workflow.convertedOutcome())
        .isEqualTo("xx xxx succeeded");
  }

  @Test
  void allFlawsAreReportedWithTheirLinesAndNames() {
    new HopTrial(folder).add("odd", "Teleport", "").save("child.hpl");
    new Hwf(folder).run("run", "child.hpl", "").hops("start * run").save("inner.hwf");
    Hwf workflow =
        new Hwf(folder)
            .add("mail", "TELEX", "")
            .add("wait", "DELAY", "jitter=5")
            .add("unused", "FTP", "");
    assertThatThrownBy(workflow.hops("start * mail, mail + wait")::outcome)
        .hasMessageContaining("main.hwf:2: mail: the type TELEX is not supported")
        .hasMessageContaining("main.hwf:3: wait: the option jitter is not supported")
        .hasMessageNotContaining("FTP");
    assertThatThrownBy(new Hwf(folder).run("run", "inner.hwf", "").hops("start * run")::outcome)
        .hasMessageContaining("odd: the type Teleport is not supported");
  }

  private Hwf listing() {
    return new Hwf(folder)
        .parameters("parameter{name=LIST default_value=a,b}")
        .add(
            "test",
            "SIMPLE_EVAL",
            "valuetype=variable variablename=HERE successcondition=notinlist comparevalue=${LIST}");
  }

  @Test
  void settingAVariableThatTheTranslationDependsOnIsRefused() {
    new Hwf(folder).set("set", "LIST", "c", "PARENT_WORKFLOW").hops("start * set").save("up.hwf");
    new Hwf(folder).set("set", "LIST", "c", "CURRENT_WORKFLOW").hops("start * set").save("own.hwf");
    assertThatThrownBy(listing().run("run", "up.hwf", "").hops("start * run, run + test")::outcome)
        .hasMessageContaining("test: using the variable LIST here is not supported");
    assertThat(listing().run("run", "own.hwf", "").hops("start * run, run + test").outcome())
        .isEqualTo("succeeded");
  }

  @Test
  void aSavedWorkflowFailsWithAnotherValueForSuchAVariable() {
    Hwf workflow = listing().hops("start * a, a + test");
    Path saved = workflow.convert();
    assertThat(workflow.outcome(saved)).isEqualTo("a succeeded");
    assertThat(workflow.given("LIST", "c").outcome(saved)).isEqualTo("failed");
  }
}
