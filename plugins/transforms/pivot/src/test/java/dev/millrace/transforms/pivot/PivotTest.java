package dev.millrace.transforms.pivot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Case;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.TransformContract;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PivotTest extends TransformContract {
  private static final Rows SALES =
      Rows.of("shop: text, year: integer, amount: decimal")
          .row("south", 2024, "1.50")
          .row("east", 2019, "9")
          .row("north", 2023, "2")
          .row("south", 2024, "1")
          .row("north", null, "4");

  private final Trial trial = new Trial(Path.of("target"));

  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
                new Pivot(),
                """
                by: [shop]
                field: year
                values: [2023, {value: 2024, as: latest}, null]
                aggregate: sum(amount)
                ignore-others: true
                """)
            .given(SALES)
            .expect(
                Rows.of("shop: text, 2023: decimal, latest: decimal, null: decimal")
                    .row("south", null, "2.50", null)
                    .row("east", null, null, null)
                    .row("north", "2", null, "4")),
        Case.of(new Pivot(), "{field: shop, values: [north, south, west], aggregate: count(*)}")
            .given(SALES)
            .expect(Rows.of("north: integer, south: integer, west: integer").row(2, 2, 0))
            .expect(
                "errors",
                Rows.of("shop: text, year: integer, amount: decimal, error: text")
                    .row(
                        "east",
                        2019,
                        "9",
                        "shop = \"east\" is not in values; list it, or set ignore-others: true")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          field: year, values: []                                 | values is empty
          field: year, values: [soon]                             | "year" is integer
          field: amount, values: [1.5, 1.50]                      | is in values twice
          field: year, values: [1], by: [year]                    | remove it from by
          field: year, values: [{value: 1, as: shop}], by: [shop] | "shop"
          field: yaer, values: [1]                                | did you mean "year"
          """)
  void aMistakeIsRefused(String settings, String message) {
    String pivot = "p: {type: pivot, from: in, with: {aggregate: count(*), " + settings + "}}";
    assertThat(trial.given("in", SALES).refusal(pivot)).contains(message);
  }
}
