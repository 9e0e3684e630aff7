package dev.millrace.transforms.split;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SplitTest {
  @TempDir Path folder;

  private final List<Long> batchBytes = new ArrayList<>();

  record None() {}

  final class Scales implements Transform<None> {
    @Override
    public Plan plan(None settings, Planning planning) {
      return Plan.eachBatch(context -> batch -> batchBytes.add(batch.bytes()))
          .withSideEffect("weighs batches");
    }
  }

  @Test
  void aLongValueThatIsRepeatedGivesBoundedBatches() {
    new Trial(folder)
        .given("in", Rows.of("tags: text").row("a;".repeat(1000)))
        .type("scales", new Scales())
        .batchBytes(16_000)
        .run(
            """
            work: {type: split, from: in, with: {field: tags, separator: ;, into: tag}}
            out: {type: scales, from: work}
            """)
        .succeeded();

    assertThat(batchBytes).hasSizeGreaterThan(100).allMatch(bytes -> bytes < 32_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "ab", "aa", "aba", "é"})
  void thePiecesAreThoseThatAStringSplitsInto(String separator) {
    Random random = new Random(1);
    Rows rows = Rows.of("text: text");
    List<String> expected = new ArrayList<>();
    for (int row = 0; row < 500; row++) {
      String text =
          random
              .ints(random.nextInt(9), 0, 4)
              .mapToObj(i -> "abéè".substring(i, i + 1))
              .collect(joining());
      rows.row(text);
      expected.addAll(List.of(text.split(Pattern.quote(separator), -1)));
    }

    Outcome outcome =
        new Trial(folder)
            .given("in", rows)
            .batchRows(7)
            .run(
                "s: {type: split, from: in, with: {field: text, separator: " + separator + "}}",
                "s");

    assertThat(outcome.rows("s").column("text")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"field: n, separator: x | must be text", "field: t, separator: \"\" | is empty"})
  void aMistakeIsRefused(String settings, String reason) {
    Trial trial = new Trial(folder).given("in", Rows.of("n: integer, t: text"));

    assertThat(trial.refusal("s: {type: split, from: in, with: {" + settings + "}}"))
        .contains(reason);
  }
}
