package dev.millrace.transforms.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenerateTest {
  @TempDir Path folder;

  @Test
  void rowsIsTheTotalWhateverTheCopies() {
    Outcome outcome =
        new Trial(folder)
            .batchRows(4)
            .run("rows: {type: generate, copies: 3, with: {rows: 50}}", "rows");

    assertThat(outcome.rows("rows").size()).isEqualTo(50);
  }

  @Test
  void constantsKeepTheirTypesAndOrder() {
    Outcome outcome =
        new Trial(folder)
            .run(
                "rows: {type: generate, with: {rows: 2, fields: {b: x, a: 1, day: {type: date, value: 2024-03-10}, none: }}}",
                "rows");

    assertThat(outcome.rows("rows"))
        .isEqualTo(
            Rows.of("b: text, a: integer, day: date, none: text")
                .row("x", 1, "2024-03-10", null)
                .row("x", 1, "2024-03-10", null));
  }

  @Test
  void anAmountThatANumberWouldRoundIsRefused() {
    String yaml = "rows: {type: generate, with: {rows: 1, fields: {a: %s}}}";

    assertThat(new Trial(folder).refusal(yaml.formatted("12345678901234567890.12")))
        .contains("type: decimal");
    assertThat(new Trial(folder).run(yaml.formatted("3.14159265358979323846"), "rows").rows("rows"))
        .isEqualTo(Rows.of("a: number").row(Math.PI));
  }

  @Test
  void aNegativeCountIsRefused() {
    assertThat(new Trial(folder).refusal("rows: {type: generate, with: {rows: -1}}"))
        .contains("cannot be negative");
  }
}
