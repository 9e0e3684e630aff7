package dev.millrace.transforms.sequence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SequenceTest {
  @TempDir Path folder;

  private Trial trial(int count) {
    Rows rows = Rows.of("name: text");
    IntStream.range(0, count).forEach(i -> rows.row("x"));
    return new Trial(folder).given("in", rows).batchRows(3);
  }

  @Test
  void copiesNumberRowsInTheOrderOfTheStream() {
    Outcome outcome =
        trial(100)
            .run(
                "ids: {type: sequence, from: in, copies: 4, with: {field: id, start: 5, step: -2}}",
                "ids");

    assertThat(outcome.rows("ids").column("id"))
        .isEqualTo(LongStream.range(0, 100).mapToObj(n -> 5 - 2 * n).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "9223372036854775806, 1, 3",
    "-9223372036854775807, -1, 3",
    "-9223372036854775808, 9223372036854775807, 4",
    "9223372036854775807, -9223372036854775808, 3"
  })
  void theFirstNumberThatOverflowsIsAnError(long start, long step, int row) {
    Outcome outcome =
        trial(9)
            .run(
                "ids: {type: sequence, from: in, with: {field: id, start: %s, step: %s}}"
                    .formatted(start, step));

    assertThat(outcome.failure())
        .isEqualTo("ids failed: row " + row + ": field \"id\": integer overflow");
  }

  @Test
  void aNameThatIsTakenIsRefused() {
    assertThat(trial(1).refusal("ids: {type: sequence, from: in, with: {field: name}}"))
        .contains("\"name\" already");
  }
}
