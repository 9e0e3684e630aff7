package dev.millrace.transforms.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortTest {
  @TempDir Path folder;

  @Test
  void equalKeysKeepTheirOrderAndTheirDigits() {
    Rows in = Rows.of("price: decimal").row("1.50").row("1").row("1.5").row("1.500");
    assertThat(sort(in, "copies: 2, with: {by: [{field: price, descending: true}]}"))
        .isEqualTo(Rows.of("price: decimal").row("1.50").row("1.5").row("1.500").row("1"));
  }

  @Test
  void nullIsSmallestUnlessTheKeySaysOtherwise() {
    Rows in = Rows.of("t: text, n: integer").row("", 1).row(null, 2).row("a", 3);
    assertThat(sort(in, "with: {by: t}").column("n")).containsExactly(2L, 1L, 3L);
    assertThat(sort(in, "with: {by: {field: t, nulls: last}}").column("n"))
        .containsExactly(1L, 3L, 2L);
  }

  @Test
  void noRowsGiveNoRows() {
    Rows none = Rows.of("id: integer");
    assertThat(sort(none, "copies: 3, with: {by: [id]}")).isEqualTo(none);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 64 << 20})
  void keysLargerThanABatchSortWhateverTheBudget(int memory) {
    String prefix = "x".repeat(300_000);
    Rows in = Rows.of("t: text");
    Rows expected = Rows.of("t: text");
    for (int i = 0; i < 7; i++) {
      in.row(prefix + i * 3 % 7);
      expected.row(prefix + i);
    }
    Outcome outcome =
        new Trial(folder)
            .given("in", in)
            .batchBytes(4096)
            .memory(memory)
            .run("sort: {type: sort, from: in, copies: 2, with: {by: [t]}}", "sort");
    assertThat(outcome.rows("sort")).isEqualTo(expected);
  }

  @Test
  void aMergeOnTheFirstKeyStillGivesTheWholeOrder() {
    String fields = "a: integer, b: integer";
    Outcome outcome =
        new Trial(folder)
            .given("in", Rows.of(fields).row(1, 3).row(1, 2).row(1, 1).row(0, 9))
            .batchRows(1)
            .run(
                """
                sort: {type: sort, from: in, copies: 3, with: {by: [a, b]}}
                merge: {type: sorted-merge, from: sort, with: {by: [a]}}
                """,
                "merge");
    assertThat(outcome.rows("merge"))
        .isEqualTo(Rows.of(fields).row(0, 9).row(1, 1).row(1, 2).row(1, 3));
  }

  @Test
  void noKeysAreRefused() {
    assertThat(
            new Trial(folder)
                .given("in", Rows.of("id: integer"))
                .refusal("sort: {type: sort, from: in, with: {by: []}}"))
        .contains("at least one field");
  }

  private Rows sort(Rows in, String settings) {
    return new Trial(folder)
        .given("in", in)
        .run("sort: {type: sort, from: in, " + settings + "}", "sort")
        .rows("sort");
  }
}
