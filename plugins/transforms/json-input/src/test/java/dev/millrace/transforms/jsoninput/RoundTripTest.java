package dev.millrace.transforms.jsoninput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
  private static final String FIELDS =
      "a.text: text, whole: integer, a.b.number: number, No.: decimal, flag: boolean, day: date,"
          + " time: timestamp, moment: instant, $: binary";

  @ParameterizedTest
  @ValueSource(strings = {"out.json", "out.jsonl", "out.ndjson.gz"})
  void whatJsonOutputWritesReadsBackTheSame(String file, @TempDir Path folder) {
    Rows rows =
        Rows.of(FIELDS)
            .row(
                "\0\"\\\n\u2028😀",
                Long.MIN_VALUE,
                "NaN",
                "12.50",
                true,
                "+10000-01-01",
                "2024-03-01T00:00:00.000000001",
                "1969-12-31T23:59:59Z",
                "00ff")
            .row(
                "", 0, -0.0, "-1234567890123456789012345.000", false, null, null, null, new byte[0])
            .row(" ", null, 4.9e-324, null, null, null, null, null, null);
    new Trial(folder)
        .given("in", rows)
        .run("write: {type: json-output, from: in, with: {file: %s}}".formatted(file))
        .succeeded();

    Outcome outcome =
        new Trial(folder)
            .run(
                "read: {type: json-input, with: {file: %s, fields: {%s}}}".formatted(file, FIELDS),
                "read");

    assertThat(outcome.rows("read")).isEqualTo(rows);
  }
}
