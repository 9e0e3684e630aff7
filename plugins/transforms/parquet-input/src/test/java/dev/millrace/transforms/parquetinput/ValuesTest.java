package dev.millrace.transforms.parquetinput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.NullType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
  @TempDir Path folder;
  private Samples samples;

  @BeforeEach
  void start() {
    samples = new Samples(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "gzip", "zstd", "lz4-raw", "none"})
  void whatParquetOutputWritesReadsBack(String compression) {
    Rows rows =
        Rows.of(
                "t: text, i: integer, n: number, d: decimal, b: boolean, day: date, at: timestamp, z: instant, x: binary")
            .row(
                "é\n😀",
                Long.MIN_VALUE,
                -0.0,
                "12.50",
                true,
                "0001-01-01",
                "1969-12-31T23:59:59.999999",
                "9999-12-31T00:00:00Z",
                "00ff")
            .row(
                "",
                Long.MAX_VALUE,
                Double.NaN,
                "-99999999999999999999.99",
                false,
                "2024-02-29",
                "2024-03-10T02:30:15",
                "1970-01-01T00:00:00Z",
                "")
            .row(null, null, null, null, null, null, null, null, null);
    samples.write("a.parquet", rows, "compression: " + compression);
    assertThat(samples.read("file: a.parquet").toString()).isEqualTo(rows.toString());
  }

  @Test
  void longValuesComeOutRightInBatchesOfAnySize() {
    Rows rows = Rows.of("id: integer, same: text, other: text");
    for (int id = 0; id < 3000; id++) {
      rows.row(id, id % 11 == 0 ? null : "s".repeat(id % 3 * 700), id + "o".repeat(id % 1000));
    }
    samples.write("a.parquet", rows);
    assertThat(
            new Trial(folder)
                .batchBytes(4096)
                .run(Samples.input("file: a.parquet"), "read")
                .rows("read"))
        .isEqualTo(rows);
  }

  @Test
  void fieldsPickAndConvertColumnsAndABadRowGoesToErrors() {
    samples.write(
        "a.parquet",
        Rows.of("ID: integer, skipped: text, day: text")
            .row(1, "a", "31/12/2024")
            .row(2, "b", "soon")
            .row(3, "c", null));
    Outcome outcome =
        new Trial(folder)
            .run(
                Samples.input(
                    "file: a.parquet, fields: {day: {type: date, format: dd/MM/yyyy}, id: text}"),
                "read",
                "read.errors");

    assertThat(outcome.rows("read").values())
        .isEqualTo(Rows.of("day: date, id: text").row("2024-12-31", "1").row(null, "3").values());
    assertThat(outcome.rows("read.errors").values().get(0))
        .startsWith(folder.resolve("a.parquet").toString(), 2L, "{\"day\":\"soon\",\"id\":2}");
    assertThat(samples.refusal("file: a.parquet, fields: {dya: text}"))
        .contains("a.parquet: the header has no column \"dya\"", "\"day\"");
    assertThat(samples.refusal("file: a.parquet, fields: {id: date}"))
        .contains("column \"ID\" of a.parquet", "does not convert");
  }

  @Test
  void filesMatchByNameAndAConflictNamesBoth() {
    samples.write("a.parquet", Rows.of("id: integer, name: text").row(1, "x"));
    samples.write("b.parquet", Rows.of("name: text, id: integer").row("y", 2));
    samples.write("c.parquet", Rows.of("name: text, id: text").row("z", "3"));
    samples.write("d.parquet", Rows.of("id: integer, name: text, more: text"));

    assertThat(samples.read("file: '[ab].parquet'"))
        .isEqualTo(Rows.of("id: integer, name: text").row(1, "x").row(2, "y"));
    assertThat(samples.refusal("file: '[ac].parquet'"))
        .contains("\"id\" is integer in a.parquet, but text in c.parquet");
    assertThat(samples.refusal("file: '[ad].parquet'"))
        .contains("d.parquet has a column \"more\", and a.parquet has not");
    assertThat(samples.read("file: '*.parquet', fields: {id: integer}").column("id"))
        .containsExactly(1L, 2L, 3L);
  }

  @Test
  void aColumnOfNullsTakesTheTypeThatOtherFilesGiveIt() throws IOException {
    Path nulls = samples.write("a.parquet", Rows.of("day: integer").row((Object) null));
    Samples.alter(
        nulls,
        footer -> footer.getSchema().get(1).setLogicalType(LogicalType.UNKNOWN(new NullType())));
    samples.write("b.parquet", Rows.of("day: date").row("2024-01-01"));

    assertThat(samples.read("file: a.parquet")).isEqualTo(Rows.of("day: text").row((Object) null));
    assertThat(samples.read("file: '*.parquet'"))
        .isEqualTo(Rows.of("day: date").row((Object) null).row("2024-01-01"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 100})
  void invalidUtf8IsABadRowUnlessItIsReadAsBinary(int repeats) throws IOException {
    Rows rows = Rows.of("name: binary");
    for (int i = 0; i < repeats; i++) {
      rows.row("c3a9").row("61e9");
    }
    Samples.alter(
        samples.write("a.parquet", rows),
        footer -> footer.getSchema().get(1).setConverted_type(ConvertedType.UTF8));
    Outcome outcome =
        new Trial(folder).run(Samples.input("file: a.parquet"), "read", "read.errors");

    assertThat(outcome.rows("read").column("name")).hasSize(repeats).containsOnly("é");
    assertThat(outcome.rows("read.errors").column("error"))
        .hasSize(repeats)
        .allMatch(error -> error.toString().contains("not valid UTF-8"));
    assertThat(samples.read("file: a.parquet, fields: {name: binary}")).isEqualTo(rows);
  }

  @Test
  void aDecimalMayBeStoredInBytesOfAnyLength() throws IOException {
    Path file =
        samples.write(
            "a.parquet", Rows.of("v: binary").row("ff").row("04e2").row("01" + "00".repeat(16)));
    Samples.alter(
        file,
        footer ->
            footer
                .getSchema()
                .get(1)
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(50)
                .setScale(2));
    assertThat(samples.read("file: a.parquet").column("v"))
        .map(Object::toString)
        .containsExactly("-0.01", "12.50", "3402823669209384634633746074317682114.56");
  }

  @Test
  void int96IsATimestamp() throws IOException {
    // A wide decimal is stored as it is, so its first twelve bytes can stand in: 1 ns on day
    // 2440589.
    BigInteger bytes = new BigInteger("01000000000000008d3d250000000000", 16);
    Path file =
        samples.write(
            "a.parquet", Rows.of("v: decimal").row(new BigDecimal(bytes)), "decimals: {v: 0}");
    Samples.alter(
        file,
        footer -> {
          var int96 = org.apache.parquet.format.Type.INT96;
          footer.getSchema().get(1).setType(int96).setConverted_type(null).setLogicalType(null);
          footer.getRow_groups().get(0).getColumns().get(0).getMeta_data().setType(int96);
        });
    assertThat(samples.read("file: a.parquet"))
        .isEqualTo(Rows.of("v: timestamp").row("1970-01-02T00:00:00.000000001"));
  }

  @Test
  void standardInputIsRead() throws IOException {
    Rows rows = Rows.of("id: integer").row(1);
    InputStream stream =
        new ByteArrayInputStream(Files.readAllBytes(samples.write("a.parquet", rows)));
    assertThat(
            new Trial(folder)
                .standardInput(stream)
                .run(Samples.input("file: '-'"), "read")
                .rows("read"))
        .isEqualTo(rows);
  }
}
