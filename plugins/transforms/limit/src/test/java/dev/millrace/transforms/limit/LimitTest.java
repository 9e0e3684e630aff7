package dev.millrace.transforms.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.data.Batch;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitTest {
  @TempDir Path folder;

  record None() {}

  static final class Endless implements Transform<None> {
    @Override
    public Plan plan(None settings, Planning planning) {
      return Plan.of(
          context -> {
            while (true) {
              context.emit(Batch.of(7, List.of()));
            }
          });
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "0, 4", "100, 1", "100, 4"})
  void anEndlessSourceStops(int rows, int copies) {
    Outcome outcome =
        new Trial(folder)
            .type("endless", new Endless())
            .run(
                """
                in: {type: endless}
                head: {type: limit, from: in, copies: %s, with: {rows: %s, skip: 1000}}
                """
                    .formatted(copies, rows),
                "head");

    assertThat(outcome.rows("head").size()).isEqualTo(rows);
  }

  @ParameterizedTest
  @ValueSource(strings = {"rows: -1", "rows: 1, skip: -1"})
  void aNegativeCountIsRefused(String settings) {
    Trial trial = new Trial(folder).given("in", Rows.of("n: integer"));

    assertThat(trial.refusal("head: {type: limit, from: in, with: {" + settings + "}}"))
        .contains("cannot be negative");
  }
}
