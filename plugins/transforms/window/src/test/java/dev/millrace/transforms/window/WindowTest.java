package dev.millrace.transforms.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.key.SortKey;
import dev.millrace.testkit.Case;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowTest extends TransformContract {
  private static final String FIELDS = "k: text, n: integer";
  private static final Rows IN =
      Rows.of(FIELDS).row("a", 1).row("b", 7).row("a", 1).row("a", 4).row("b", 9);

  private final Trial trial = new Trial(Path.of("target"));

  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(new Window(), "{fields: {run: run_number(k), both: 'run_number(k, nullif(n, 1))'}}")
            .given(
                Rows.of(FIELDS).row(null, 1).row(null, null).row("a", 1).row("a", 2).row(null, 2))
            .expect(
                Rows.of(FIELDS + ", run: integer, both: integer")
                    .row(null, 1, 1, 1)
                    .row(null, null, 1, 1)
                    .row("a", 1, 2, 2)
                    .row("a", 2, 2, 3)
                    .row(null, 2, 3, 4)),
        Case.of(
                new Window(),
                "{by: k, fields: {run: run_number(n), kept: 'last_non_null(nullif(n, 4))'}}")
            .given(IN)
            .expect(
                Rows.of(FIELDS + ", run: integer, kept: integer")
                    .row("a", 1, 1, 1)
                    .row("b", 7, 1, 7)
                    .row("a", 1, 1, 1)
                    .row("a", 4, 2, 1)
                    .row("b", 9, 2, 9)),
        Case.of(new Window(), "{by: k, fields: {i: row_number(), before: lag(n), total: sum(n)}}")
            .given(IN)
            .expect(
                Rows.of(FIELDS + ", i: integer, before: integer, total: integer")
                    .row("a", 1, 1, null, 1)
                    .row("b", 7, 1, null, 7)
                    .row("a", 1, 2, 1, 2)
                    .row("a", 4, 3, 1, 6)
                    .row("b", 9, 2, 7, 16)),
        Case.of(new Window(), "{fields: {after: 'lead(n, 2, -n)', top: max(k)}}")
            .given(IN)
            .expect(
                Rows.of(FIELDS + ", after: integer, top: text")
                    .row("a", 1, 1, "a")
                    .row("b", 7, 4, "b")
                    .row("a", 1, 9, "b")
                    .row("a", 4, -4, "b")
                    .row("b", 9, -9, "b")),
        Case.of(new Window(), "{by: k, order: n, fields: {r: rank(), d: dense_rank()}}")
            .given(IN)
            .expect(
                Rows.of(FIELDS + ", r: integer, d: integer")
                    .row("a", 1, 1, 1)
                    .row("b", 7, 1, 1)
                    .row("a", 1, 1, 1)
                    .row("a", 4, 3, 2)
                    .row("b", 9, 2, 2)));
  }

  @Test
  void ranksFollowTheDeclaredOrderLessTheKey() {
    Outcome outcome =
        trial
            .given("in", IN)
            .type("declare", new Declare())
            .run(
                """
                sorted: {type: declare, from: in, with: {by: [n, k]}}
                w: {type: window, from: sorted, with: {by: k, fields: {r: rank()}}}
                """,
                "w");
    assertThat(outcome.rows("w").column("r")).containsExactly(1L, 1L, 1L, 3L, 2L);
  }

  @Test
  void aRowOutOfOrderFailsTheRun() {
    assertThat(window(IN, "order: n, fields: {r: rank()}").failure())
        .contains("row 3", "n = 1 is out of order", "sort by n ascending");
  }

  @Test
  void aRunningSumThatDoesNotFitFailsTheRun() {
    Rows in = Rows.of("n: integer").row(Long.MAX_VALUE).row(1);
    assertThat(window(in, "fields: {s: sum(n)}").failure()).contains("row 2", "\"s\"", "overflow");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                       | fields is empty
          {x: rank()}              | needs an order
          {x: rank(n)}             | takes no arguments
          {x: laed(n)}             | did you mean "lead"
          {x: lag()}               | write lag(value)
          {x: "lag(n, -1)"}        | from 0 to 10000
          {x: "lag(n, n)"}         | must be a constant
          {x: "lag(n, 1, k)"}      | text
          {x: count(distinct n)}   | does not take distinct
          {n: row_number()}        | "n"
          """)
  void aMistakeIsRefused(String fields, String message) {
    String window = "w: {type: window, from: in, with: {fields: " + fields + "}}";
    assertThat(trial.given("in", IN).refusal(window)).contains(message);
  }

  private Outcome window(Rows in, String settings) {
    return trial.given("in", in).run("w: {type: window, from: in, with: {" + settings + "}}", "w");
  }

  /** Passes rows on, and declares an order for them. */
  private static final class Declare implements Transform<Declare.Settings> {
    record Settings(List<SortKey> by) {}

    @Override
    public Plan plan(Settings settings, Planning planning) {
      planning.input();
      return Plan.eachBatch(context -> context::emit).sortedBy(settings.by());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void aSumThatOverflowsFailsTheRunOnlyIfALimitNeedsIt(int copies) {
    Rows in = Rows.of("k: integer, v: integer");
    for (int row = 1; row <= 100; row++) {
      in = in.row(row == 61 ? 60 : row, Long.MAX_VALUE);
    }
    Trial sums = trial.given("in", in);
    String pipeline =
        """
        sums: {type: window, from: in, copies: %d, with: {by: k, fields: {n: row_number(), s: sum(v)}}}
        few: {type: limit, from: sums, with: {rows: %d}}
        """;

    assertThat(sums.run(pipeline.formatted(copies, 60), "few").rows("few").column("k"))
        .isEqualTo(LongStream.rangeClosed(1, 60).boxed().toList());
    assertThat(sums.run(pipeline.formatted(copies, 61)).failure()).contains("overflow");
  }
}
