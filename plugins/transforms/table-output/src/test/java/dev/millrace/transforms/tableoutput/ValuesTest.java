package dev.millrace.transforms.tableoutput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ValuesTest extends LoadTest {
  private static final String EVERY_TYPE =
      "t: text, i: integer, n: number, d: decimal, b: boolean, dt: date, ts: timestamp, z: instant, y: binary";

  @ParameterizedTest
  @EnumSource
  void aNewTableKeepsEveryType(Product product) {
    open(product);
    Rows rows =
        Rows.of(EVERY_TYPE)
            .row(
                "é😀\\N",
                Long.MIN_VALUE,
                0.1,
                "-12.50",
                true,
                "1582-10-10",
                "2024-03-10T02:30:15.123456",
                "2024-03-10T02:30:15.5Z",
                new byte[] {0, -1});
    load(rows, "table: 'a \"b\" `c`', create: true").succeeded();
    load(rows, "table: t, create: true, keys: [t, z], mode: upsert").succeeded();
    String expected =
        switch (product) {
          case SQLITE -> "-12.50|1|1582-10-10|2024-03-10T02:30:15.123456|2024-03-10T02:30:15.5";
          case POSTGRESQL -> "-12.50|t|1582-10-10|2024-03-10 02:30:15.123456|1710037815.5";
          case MARIADB ->
              "-12.5" + "0".repeat(29) + "|1|1582-10-10|2024-03-10 02:30:15.123456|1710037815.5";
        };
    String instant =
        switch (product) {
          case SQLITE -> "z";
          case POSTGRESQL -> "extract(epoch from z)";
          case MARIADB -> "timestampdiff(microsecond, '1970-01-01', z) / 1000000";
        };
    assertThat(database.query("select t, i, n, d, b, dt, ts, " + instant + " from t").get(0))
        .startsWith("é😀\\N|" + Long.MIN_VALUE + "|0.1|" + expected);
  }

  @Test
  void bothFormsOfCopyGiveWhatStatementsGive() {
    String columns =
        "t text, i int8, n float8, d numeric, b bool, dt date, ts timestamp, z timestamptz, y bytea";
    open(
        Product.POSTGRESQL,
        "create table by_binary (" + columns + ", u text)",
        "create table by_text (" + columns + ", u uuid)",
        "create table by_statements (" + columns + ", u text)",
        "create view v as table by_statements");
    Random random = new Random(11);
    Rows rows = Rows.of(EVERY_TYPE + ", u: text").row(new Object[10]);
    for (int i = 0; i < 2000; i++) {
      Instant instant =
          Instant.ofEpochSecond(
              random.nextLong(-100_000_000_000L, 400_000_000_000L),
              1000L * random.nextInt(1_000_000));
      LocalDateTime time = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      BigDecimal decimal =
          new BigDecimal(new BigInteger(random.nextInt(90), random), random.nextInt(24));
      byte[] bytes = new byte[random.nextInt(4)];
      random.nextBytes(bytes);
      rows.row(
          "a\t\\.\r\né".substring(random.nextInt(8)),
          random.nextLong(),
          i == 0 ? Double.NEGATIVE_INFINITY : Double.longBitsToDouble(random.nextLong()),
          random.nextBoolean() ? decimal : decimal.negate(),
          random.nextBoolean(),
          time.toLocalDate(),
          time,
          instant,
          bytes,
          new UUID(random.nextLong(), i).toString());
    }
    List.of("by_binary", "by_text", "v")
        .forEach(table -> load(rows, "table: " + table).succeeded());
    List<String> expected = database.query("table by_statements");
    assertThat(database.query("table by_binary")).hasSize(2001).isEqualTo(expected);
    assertThat(database.query("table by_text")).isEqualTo(expected);
  }

  @Test
  void narrowAndTextLikeColumnsTakeTheirValuesByCopy() {
    open(
        Product.POSTGRESQL,
        "create type mood as enum ('ok')",
        "create domain small as int2",
        "create table t (a small, b int4, c real, j json, k jsonb, m mood)");
    load(
            Rows.of("a: integer, b: text, c: decimal, j: text, k: text, m: text")
                .row(-300, "-70000", "0.1", "[1]", "{}", "ok"),
            "table: t")
        .succeeded();
    assertThat(database.query("table t")).containsExactly("-300|-70000|0.1|[1]|{}|ok");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POSTGRESQL | numeric(5,2) | decimal   | 1.005                       | 2 digits after   | 1.01
          MARIADB    | decimal(5,2) | number    | 1.005                       | 2 digits after   | 1.01
          MARIADB    | double(5,2)  | number    | 1.005                       | 2 digits after   | 1.01
          SQLITE     | numeric      | decimal   | 0.50000000000000000001      | 15 digits        | 0.5
          SQLITE     | integer      | decimal   | 2.5                         | 0 digits after   | 3
          POSTGRESQL | real         | number    | 0.123456789                 | about 7 digits   | 0.12345679
          POSTGRESQL | timestamp    | timestamp | 2024-01-01T00:00:00.0000005 | of a second      | 2024-01-01 00:00:00.000001
          MARIADB    | datetime     | timestamp | 2024-01-01T00:00:00.5       | of a second      | 2024-01-01 00:00:01
          POSTGRESQL | numeric(5,2) | decimal   | 1000                        | 3 digits before  |
          POSTGRESQL | int2         | integer   | 32768                       | to 32767         |
          MARIADB    | tinyint      | integer   | 300                         | Out of range     |
          POSTGRESQL | varchar(2)   | text      | 'ab '                       | longer than 2    |
          MARIADB    | varchar(2)   | text      | 'ab '                       | longer than 2    |
          MARIADB    | enum('a')    | text      | b                           | truncated        |
          POSTGRESQL | uuid         | text      | nope                        | uuid             |
          SQLITE     | real         | number    | NaN                         | no NaN           |
          MARIADB    | double       | number    | Infinity                    | no NaN           |
          SQLITE     | string       | text      | 007                         | into a number    |
          POSTGRESQL | date         | timestamp | 2024-01-01T00:00:01         | time of day      |
          """)
  void nothingIsCutOrRoundedUnlessAsked(
      Product product, String column, String type, String value, String cause, String rounded) {
    open(product, "create table t (v " + column + ")");
    Rows rows = Rows.of("v: " + type).row(value);
    assertThat(load(rows, "table: t").failure()).contains(cause, "\"" + value);
    Outcome rounding = load(rows, "table: t, round: true");
    if (rounded == null) {
      assertThat(rounding.failure()).contains(cause);
    } else {
      assertThat(database.query("select v from t").get(0)).startsWith(rounded);
    }
  }

  @Test
  void postgresTakesNoNulAndNoTimestampAsAnInstant() {
    open(Product.POSTGRESQL, "create table t (v text, z timestamptz)");
    assertThat(load(Rows.of("v: text").row("a\0"), "table: t").failure()).contains("NUL");
    assertThat(trial(Rows.of("z: timestamp")).refusal(output("load", "in", "table: t")))
        .contains("convert it to instant");
  }
}
