package dev.millrace.transforms.delay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DelayTest {
  @TempDir Path folder;

  private Trial trial(Rows rows) {
    return new Trial(folder).given("in", rows);
  }

  @Test
  void eachRowWaitsAtLeastAsLongAsItsFieldSays() {
    Rows rows = Rows.of("ms: decimal").row("20.5").row((Object) null).row("10");

    Outcome outcome = trial(rows).run("wait: {type: delay, from: in, with: {field: ms}}", "wait");

    assertThat(outcome.rows("wait")).isEqualTo(rows);
    assertThat(outcome.report().transform("wait").busySeconds()).isGreaterThan(0.03);
  }

  @Test
  void aWaitEndsOnceALimitHasHadEnough() {
    Outcome outcome =
        trial(Rows.of("ms: integer").row(100).row(3_600_000))
            .run(
                """
                wait: {type: delay, from: in, with: {field: ms}}
                one: {type: limit, from: wait, with: {rows: 1}}
                """,
                "one");

    assertThat(outcome.rows("one")).isEqualTo(Rows.of("ms: integer").row(100));
  }

  @Test
  void aNegativeWaitFailsItsRow() {
    assertThat(
            trial(Rows.of("ms: integer").row(0).row(-5))
                .run("wait: {type: delay, from: in, with: {field: ms}}")
                .failure())
        .isEqualTo("wait failed: row 2: field \"ms\": cannot wait -5 milliseconds");
  }

  @Test
  void settingsThatCannotWorkAreRefused() {
    Trial trial = trial(Rows.of("name: text"));

    assertThat(trial.refusal("wait: {type: delay, from: in}")).contains("either per-row or field");
    assertThat(trial.refusal("wait: {type: delay, from: in, with: {field: name}}"))
        .contains("\"name\" is text");
  }
}
