package dev.millrace.actions.replicate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.testkit.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class TypesAndValuesTest {
  @TempDir Path folder;

  @Test
  void postgresKeepsItsOwnTypes() throws IOException {
    try (Databases both = new Databases(folder, Product.POSTGRESQL, Product.POSTGRESQL)) {
      both.shop.execute(
          "create type mood as enum ('sad', 'it''s ok')",
          "create domain code as varchar(4)",
          "create type pair as (a int, b text)",
          """
          create table t (id int generated always as identity primary key, m mood, ms mood[], c code,
            p pair, i interval(3), a int[], r tstzrange, b bit(3), cash money, n numeric, f real,
            d date, doc json, twice int generated always as (2 * id) stored)""",
          """
          insert into t values (default, 'sad', '{sad}', 'x', '(1,a)', '-1 day 2 hours', '{{1,null}}',
            '[2020-01-01,)', '101', 1.5, 'NaN', '-Infinity', '0044-03-15 BC', '{"a" : 1}')""");
      assertThat(both.replicate())
          .contains("\"c\" (code) as character varying(4), \"p\" (pair) as text");
      both.shop.execute(
          "alter type mood add value 'glad' before 'sad'",
          "alter table t alter a type bigint[]",
          "insert into t (m, n, d) values ('glad', 1.0, 'infinity')");
      both.replicate();
      both.shop.execute("update t set n = 1.00 where id = 2");
      assertThat(both.replicate()).contains("0 inserted, 1 updated");
      both.assertEqual(
          "select t::text from t order by id",
          "select enum_range(null::mood)",
          "select format_type(atttypid, atttypmod) from pg_attribute where attrelid = 't'::regclass and attname not in ('c', 'p') order by attnum");
    }
  }

  @Test
  void jsonbTakesJsonUnlessAKeyIsRepeated() throws IOException {
    try (Databases both = new Databases(folder, Product.POSTGRESQL, Product.POSTGRESQL)) {
      both.shop.execute(
          "create table t (id int primary key, doc json, f real)",
          "insert into t values (1, '{\"a\":1}', 1)");
      both.copy.execute("create table t (id int primary key, doc jsonb, f real)");
      both.replicate();
      both.shop.execute("insert into t values (2, '{\"a\":1,\"a\":2}', 2)");

      assertThat(both.failure("tables: t")).contains("has the key \"a\" twice");
      assertThat(both.copy.query("select doc from t")).containsExactly("{\"a\": 1}");
      assertThat(both.failure("tables: {t: {cursor: f}}")).contains("only about seven digits");
    }
  }

  @Test
  void anArrayOfJsonbTakesJsonUnlessAKeyIsRepeated() throws IOException {
    try (Databases both = new Databases(folder, Product.POSTGRESQL, Product.POSTGRESQL)) {
      both.shop.execute(
          "create table t (id int primary key, docs json[])",
          "insert into t values (1, array['{\"a\":1}', null, '{\"a\":2}']::json[])");
      both.copy.execute("create table t (id int primary key, docs jsonb[])");
      both.replicate();
      both.shop.execute("insert into t values (2, array['1', '{\"a\":1,\"a\":2}']::json[])");

      assertThat(both.failure("tables: t")).contains("has the key \"a\" twice");
      assertThat(both.copy.query("select docs[3] from t")).containsExactly("{\"a\": 2}");
    }
  }

  @Test
  void mariaDbKeepsItsOwnTypesAndZeroDates() throws IOException {
    try (Databases both = new Databases(folder, Product.MARIADB, Product.MARIADB)) {
      both.shop.execute(
          """
          create table t (id varchar(5) collate latin1_swedish_ci primary key, flag tinyint(1), d date,
            at datetime(2), u bigint unsigned, b bit(64), one bit, y year, e enum('a', 'b''c'),
            s set('x', 'y'), f float, h binary(2), c time, doc json, g point)""",
          """
          insert into t values ('é', 2, '0000-00-00', '2024-02-00 01:02:03.45', 18446744073709551615,
            18446744073709551615, 1, 0, 'b''c', 'x,y', 1.2345678, x'00ff', '-838:59:59', '[1]', point(1, 2))""");
      both.replicate();
      both.shop.execute("update t set id = 'É'", "alter table t modify e enum('new', 'a', 'b''c')");
      assertThat(both.replicate()).contains("0 inserted, 1 updated");
      both.assertEqual(
          "show full columns from t",
          "select concat_ws(' ', id, flag, d, at, u, b + 0, one + 0, y, e, s, cast(f as double), hex(h), c, doc, astext(g)) from t");
    }
  }

  @Test
  void mariaDbGetsTheNearestTypesAndKeysThatDoNotCollapse() throws IOException {
    try (Databases both = new Databases(folder, Product.POSTGRESQL, Product.MARIADB)) {
      both.shop.execute(
          "create type mood as enum ('sad', 'ok')",
          "create table t (k text primary key, m mood, i interval, b bit(3), f real, n numeric, u uuid, v uuid, cash money)",
          "insert into t (k) values ('A'), ('a '), ('ä')",
          "insert into t values ('a', 'ok', '1 day', '011', 3.4028235e38, 0.5, md5('1')::uuid, 'ffffffff-ffff-8fff-01ff-ffffffffffff', -1000.5)");
      assertThat(both.replicate())
          .contains("\"i\" (interval) as longtext", "\"v\" (uuid) as char(36)");
      assertThat(both.copy.query("select count(*) from t")).containsExactly("4");
      assertThat(
              both.copy.query(
                  "select m, i, b + 0, cast(f as double), n = 0.5, cash from t where k = 'a'"))
          .containsExactly("ok|1 day|3|3.4028234663852886e38|1|-1000.50");
      assertThat(
              both.copy.query(
                  "select column_type from information_schema.columns where table_schema = database() order by ordinal_position"))
          .containsExactly(
              "varchar(768)",
              "enum('sad','ok')",
              "longtext",
              "bit(3)",
              "float",
              "decimal(65,30)",
              "uuid",
              "char(36)",
              "decimal(19,2)");
      assertThat(both.replicate("tables: t"))
          .isEqualTo("\"t\": 4 rows read, 0 inserted, 0 updated, 0 deleted");
      both.shop.execute("update t set f = 'NaN' where k = 'A'");
      assertThat(both.failure("tables: t")).contains("\"NaN\" in the row with \"k\" = \"A\"");
    }
  }

  @Test
  void manyShortTextsFitInARowOfMariaDb() throws IOException {
    try (Databases both = new Databases(folder, Product.SQLITE, Product.MARIADB)) {
      String columns =
          IntStream.range(0, 80)
              .mapToObj(at -> "c%s varchar(%s)".formatted(at, at < 60 ? 50 : 4000))
              .collect(joining(", "));
      both.shop.execute("create table t (" + columns + ")", "insert into t (c1) values ('a')");
      assertThat(both.replicate()).contains("(varchar(50)) as longtext");
      assertThat(both.replicate("tables: t"))
          .isEqualTo("\"t\": 1 row read, 0 inserted, 0 updated, 0 deleted");
      both.assertEqual("select * from t");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "SQLITE"})
  void aSourceThatFailsHalfWayLeavesItsConnectionToTheNextTable(Product product)
      throws IOException {
    try (Databases both = new Databases(folder, Product.POSTGRESQL, product)) {
      both.shop.execute(
          "create view a as select 1 / (5 - n) x from generate_series(1, 9) n",
          "create table b as select 1 x");
      assertThat(both.failure("tables: [a, b], parallel: 1"))
          .contains("1 of 2", "division by zero");
      both.assertEqual("select * from b");
    }
  }

  @Test
  void aValueThatAnotherPostgresRefusesIsNamed() throws IOException {
    try (Databases both = new Databases(folder, Product.POSTGRESQL, Product.POSTGRESQL)) {
      both.shop.execute(
          "create type mood as enum ('sad', 'ok')",
          "create table t (id int primary key, m mood)",
          "insert into t values (1, 'sad'), (2, 'ok')");
      both.copy.execute(
          "create type gloom as enum ('sad')", "create table t (id int primary key, m gloom)");
      assertThat(both.failure("tables: t"))
          .contains("cannot hold \"ok\" in the row with \"id\" = 2");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "SQLITE"})
  void oneRuleSettlesBadValuesAndTheOtherTablesGoOn(Product product) throws IOException {
    try (Databases both = new Databases(folder, Product.MARIADB, product)) {
      both.shop.execute(
          "create table t (id int primary key, d date not null, flag tinyint(1), n int not null)",
          "insert into t values (1, '0000-00-00', 1, 0), (2, '2024-01-01', 2, 0), (3, '2024-01-01', 0, 0)",
          "create table u (id int)");
      assertThat(both.failure("tables: '*'"))
          .contains(
              "1 of 2 tables",
              "\"t\": the column \"d\"",
              "\"0000-00-00\" in the row with \"id\" = 1");
      assertThat(both.copy.query("select * from u")).isEmpty();
      assertThat(both.replicate("tables: t, bad-values: skip-row"))
          .contains("1 inserted, 2 skipped");
      assertThat(both.replicate("tables: t, bad-values: set-null")).contains("2 set to null");
      assertThat(both.replicate("tables: {t: {as: fresh}}, bad-values: set-null"))
          .contains("\"d\" takes nulls");
      for (String table : List.of("t", "fresh")) {
        assertThat(
                both.copy.query(
                    "select id from " + table + " where d is null or flag is null order by id"))
            .containsExactly("1", "2");
      }
      both.replicate("tables: {t: {as: texts, types: {d: text, flag: smallint}}}");
      assertThat(both.copy.query("select d, flag from texts where id < 3 order by id"))
          .containsExactly("0000-00-00|1", "2024-01-01|2");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void whatSqliteHoldsAgainstItsDeclarationIsNeverChangedSilently(Product product)
      throws IOException {
    try (Databases both = new Databases(folder, Product.SQLITE, product)) {
      both.shop.execute(
          "create table t (id integer primary key, n int, price decimal(5,2), s varchar(2), doc json, at datetime, loose)",
          "insert into t values (1, 1, 1.5, 'ab', '{}', '2024-01-01', 5)",
          "insert into t (id, n) values (2, 'many'), (3, 1.5)",
          "insert into t (id, price) values (4, 1.005)",
          "insert into t (id, s) values (5, 'abc'), (6, cast(x'ff' as text)), (7, x'00')",
          "insert into t (id, doc) values (8, '{oops')",
          "insert into t (id, at) values (9, 1700000000), (10, '2024-01-01 10:00:00+02:00'), (11, '2024-01-01 10:00:00.1234567')",
          "create table only_json (id int primary key, doc json)",
          "insert into only_json values (1, '1'), (2, '{oops'), (3, '2')");
      assertThat(both.failure("tables: '*'"))
          .contains(
              "\"many\" in the row with \"id\" = 2",
              "\"doc\" (json) cannot hold \"{oops\" in the row with \"id\" = 2");
      assertThat(
              both.copy.query(
                  "select table_name from information_schema.tables where table_schema = "
                      + (product == Product.MARIADB ? "database()" : "'public'")))
          .isEmpty();
      assertThat(both.replicate("tables: t, bad-values: skip-row"))
          .contains("1 inserted, 10 skipped", "\"loose\" (no type) as bigint");
      assertThat(both.replicate("tables: t, bad-values: set-null"))
          .contains("10 inserted", "10 set to null");
    }
  }

  @Test
  void parquetFilesAreWholeAndHaveNamesOfTheirOwn() throws IOException {
    try (Databases both = new Databases(folder, Product.POSTGRESQL, Product.SQLITE)) {
      both.shop.execute(
          "create table t (id int primary key, price numeric(9,2), at timestamptz, u uuid, d date)",
          "insert into t values (1, 1.5, '2024-01-01 01:00+01', md5('1')::uuid, '2024-02-29')",
          "create table \"T\" (id int)",
          "create table \"../up\" (id int)");
      both.replicate("to: {folder: out}, tables: '*'");
      both.shop.execute("insert into t (id, d) values (2, 'infinity')");
      assertThat(both.failure("to: {folder: out}, tables: '*'")).contains("\"infinity\"");
      assertThat(folder.resolve("out").toFile().list())
          .containsExactlyInAnyOrder("t.parquet", "%54.parquet", "%2E.%2Fup.parquet");
      assertThat(
              new Trial(folder)
                  .run("read: {type: parquet-input, with: {file: out/t.parquet}}", "read")
                  .rows("read")
                  .values())
          .hasToString(
              "[[1, 1.50, 2024-01-01T00:00:00Z, c4ca4238-a0b9-2382-0dcc-509a6f75849b, 2024-02-29]]");
    }
  }
}
