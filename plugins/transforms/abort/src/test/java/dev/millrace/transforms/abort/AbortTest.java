package dev.millrace.transforms.abort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AbortTest {
  @TempDir Path folder;

  private Trial trial(int count) {
    Rows rows = Rows.of("n: integer, note: text");
    IntStream.range(0, count).forEach(n -> rows.row(n, null));
    return new Trial(folder).given("in", rows).batchRows(7);
  }

  @ParameterizedTest
  @ValueSource(strings = {"copies: 1", "copies: 5", "copies: 5, partition-by: [n]"})
  void theFirstRowThatMeetsTheConditionFailsTheRunEvenIfErrorsAreRead(String copies) {
    Outcome outcome =
        trial(500)
            .run(
                "stop: {type: abort, from: in, %s, with: {message: too many, where: n >= 200}}"
                    .formatted(copies),
                "stop.errors");

    assertThat(outcome.failure()).endsWith("row 201: too many (n: \"200\", note: null)");
  }

  @Test
  void withoutAConditionAnyRowFailsTheRunAndNoRowsDoNot() {
    assertThat(trial(3).run("stop: {type: abort, from: in}").failure())
        .contains("row 1: the run was aborted");
    assertThat(trial(0).run("stop: {type: abort, from: in}", "stop").rows("stop").size()).isZero();
  }

  @Test
  void ofARowThatFailsAndARowThatMatchesTheEarlierIsReported() {
    String stop = "stop: {type: abort, from: in, with: {where: n = %s or 1 // (n - 3) > 5}}";

    assertThat(trial(6).run(stop.formatted(2)).failure()).contains("row 3: the run was aborted");
    assertThat(trial(6).run(stop.formatted(4)).failure()).contains("row 4: division by zero");
  }
}
