package dev.millrace.hop.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.hop.fixtures.HopTrial;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MasksTest {
  @TempDir Path folder;

  @Test
  void aGridIsReadByItsMasksAndItsTextStaysText() {
    HopTrial trial =
        new HopTrial(folder)
            .grid(
                "g",
                "n: Number #,##0.0, b: BigNumber, d: Date d MMM yy, t: Timestamp, y: Boolean, s: String",
                "1,234.5|0.10|5 Mar 24|2024/03/05 01:02:03.000000045|yes|${not} 'a'",
                "|||||");

    assertThat(trial.rows("g"))
        .containsExactly(
            "n: number, b: decimal, d: timestamp, t: timestamp, y: boolean, s: text",
            "1234.5|0.10|2024-03-05T00:00:00|2024-03-05T01:02:03.000000045|true|${not} 'a'",
            "~|~|~|~|~|~");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "INTEGER|7|-1|-1||7",
        "INTEGER|7|3|0||\" 007\"",
        "NUMBER|-1.5|5|2||-001.50",
        "NUMBER|1000000|-1|-1||1000000.0",
        "BIGNUMBER|2.125|-1|-1|0.00|2.12",
        "TIMESTAMP|2024-03-05T01:02:03.5|-1|-1||2024/03/05 01:02:03.500000000"
      })
  void valuesAreWrittenAsHopWritesThem(
      HopType type, String value, int length, int precision, String mask, String expected) {
    Format format =
        Format.NONE.withSize(length, precision).withMask(Objects.requireNonNullElse(mask, ""));

    assertThat(Masks.of(format.maskForWriting(type), "").print(type.type().parse(value)))
        .isEqualTo(expected);
  }

  @Test
  void whatDoesNotFitIsRefused() {
    assertThat(new HopTrial(folder).grid("g", "d: Date yyyy-MM-dd", "2023-02-30").refusal())
        .contains("\"2023-02-30\" is not a date");
    assertThat(new HopTrial(folder).grid("g", "n: Integer", "12x").refusal())
        .contains("not a number");
  }
}
