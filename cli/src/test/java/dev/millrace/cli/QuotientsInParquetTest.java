package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.math.BigDecimal;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Decimals that have more places than the 18 of a Parquet column with no declared scale. */
class QuotientsInParquetTest {
  @TempDir Path folder;

  private Trial given() {
    Rows rows = Rows.of("a: decimal, n: integer, fine: decimal").row("1.00", 12, "1e-19");
    for (int more = 0; more < 11; more++) {
      rows.row("0.00", 12, "0");
    }
    return new Trial(folder).given("in", rows);
  }

  private static String writing(String type, String fields, String settings) {
    return """
        made: {type: %s, from: in, with: {%s: {%s}}}
        only: {type: select, from: made, with: {fields: [v]}}
        out: {type: parquet-output, from: only, with: {file: out.parquet%s}}"""
        .formatted(type, type.equals("group") ? "aggregates" : "fields", fields, settings);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          calculate | v: 1.00 / 12                              | 0.083333333333333333
          calculate | v: -a / 15                                | -0.066666666666666667
          calculate | q: a / n, v: abs(q) * 1.19                | 0.099166666666666667
          calculate | v: case when a > 0 then a / n else n end  | 0.083333333333333333
          calculate | v: "coalesce(a / nullif(n, 0), 0)"        | 0.083333333333333333
          calculate | v: a / 7000000000                         | 0.000000000142857143
          calculate | v: "round(a, 2) / n"                      | 0.083333333333333333
          calculate | v: "round(a / n, 18)"                     | 0.083333333333333333
          group     | v: avg(a)                                 | 0.083333333333333333
          group     | v: sum(a / n)                             | 0.083333333333333333
          """)
  void aQuotientIsRoundedToTheColumn(String type, String fields, BigDecimal first) {
    given().run(writing(type, fields, "")).succeeded();

    assertThat(
            new Trial(folder)
                .run("in: {type: parquet-input, with: {file: out.parquet}}", "in")
                .rows("in")
                .column("v")
                .get(0))
        .isEqualTo(first);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fine", "fine * 3", "coalesce(fine, a / n)", "least(fine, a / n)"})
  void whatMayHaveBeenReadOrIsExactIsNot(String value) {
    assertThat(given().run(writing("calculate", "v: '" + value + "'", "")).failure())
        .contains("18 digits after the point");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "round(a / n, 25)",
        "round_even(a / n, 25)",
        "-trunc(a / n, 19)",
        "cast(a / n as decimal(38, 30))",
        "least(a / n, 0.0123456789012345678901)"
      })
  void norArePlacesThatWereAskedFor(String value) {
    assertThat(given().run(writing("calculate", "v: '" + value + "'", "")).failure())
        .contains("18 digits after the point", "`decimals`");
  }

  @ParameterizedTest
  @ValueSource(strings = {"fine / n", "a / 70000000000", "-a / 70000000000"})
  void norIsAQuotientThatWouldKeepFewDigits(String value) {
    assertThat(given().run(writing("calculate", "v: " + value, "")).failure())
        .contains("18 digits after the point", "`decimals`");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 18})
  void norIsAQuotientWhoseScaleIsGiven(int scale) {
    assertThat(
            given()
                .run(writing("calculate", "v: a / n", ", decimals: {v: " + scale + "}"))
                .failure())
        .contains(scale + " digits after the point");
  }
}
