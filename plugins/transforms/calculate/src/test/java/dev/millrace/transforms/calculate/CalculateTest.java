package dev.millrace.transforms.calculate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.key.SortKey;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalculateTest {
  @TempDir Path folder;

  public record None() {}

  private List<SortKey> orderAfter(String fields) {
    List<SortKey> seen = new ArrayList<>();
    new Trial(folder)
        .given("in", Rows.of("a: integer, b: integer").row(1, 2))
        .type(
            "sorted",
            new Transform<None>() {
              @Override
              public Plan plan(None settings, Planning planning) {
                seen.clear();
                seen.addAll(planning.input().order());
                return Plan.eachBatch(context -> context::emit)
                    .sortedBy(List.of(SortKey.ascending("a"), SortKey.ascending("b")));
              }
            })
        .run(
            """
            before: {type: sorted, from: in}
            work: {type: calculate, from: before, with: {fields: {%s}}}
            after: {type: sorted, from: work}
            """
                .formatted(fields))
        .succeeded();
    return seen;
  }

  @Test
  void aDeclaredOrderHoldsUpToTheFirstKeyThatIsReplaced() {
    assertThat(orderAfter("c: -a")).extracting(SortKey::field).containsExactly("a", "b");
    assertThat(orderAfter("b: -b")).extracting(SortKey::field).containsExactly("a");
    assertThat(orderAfter("a: -a")).isEmpty();
  }

  @Test
  void theEarliestRowFailsTheRunEvenIfALaterOneFailsInAnEarlierField() {
    Rows rows = Rows.of("n: integer");
    IntStream.range(0, 100).forEach(rows::row);

    Outcome outcome =
        new Trial(folder)
            .given("in", rows)
            .run(
                "work: {type: calculate, from: in, copies: 3, with: {fields: {a: 1 / (n - 61), b: 1 / (n - 60)}}}");

    assertThat(outcome.failure()).contains("row 61: field \"b\": division by zero");
  }

  @Test
  void aMistakeIsRefusedAtTheLineOfItsExpression() {
    String refusal =
        new Trial(folder)
            .given("in", Rows.of("n: integer"))
            .refusal(
                """
                work:
                  type: calculate
                  from: in
                  with:
                    fields:
                      a: n + 1
                      b: c + 1
                      c: n + 2
                """);

    assertThat(refusal).contains(":8:", "there is no field \"c\"");
  }
}
