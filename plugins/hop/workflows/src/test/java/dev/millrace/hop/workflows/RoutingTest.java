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
            .add("mail", "MAIL", "")
            .add("wait", "DELAY", "jitter=5")
            .add("unused", "FTP", "");
    assertThatThrownBy(workflow.hops("start * mail, mail + wait")::outcome)
        .hasMessageContaining("main.hwf:2: mail: the type MAIL is not supported")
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
