package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.Options;
import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Which rows an incremental table-input takes. */
@Tag("slow")
class IncrementalRowsTest {
  @TempDir Path folder;

  private IncrementalLoad sqlite(String... statements) {
    return new IncrementalLoad(folder, Product.SQLITE.create(folder).execute(statements));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SQLITE | integer | 9 | 10 | 10 | 11
          SQLITE | decimal(9,2) | 9.5 | 10.1 | 10.10 | 10.11
          SQLITE | datetime | '2020-01-01T09:00' | '2020-01-01T10:00:00' | '2020-01-01 10:00:00.0' | '2020-01-01 10:01:00'
          SQLITE | text | '2020-01-01' | '2020-01-02T01:00:00+02:00' | '2020-01-01T23:00:00Z' | '2020-01-01 23:30:00'
          SQLITE | text collate nocase | 'a' | 'b' | 'B' | 'C'
          SQLITE | blob | x'01' | x'7f' | x'7f' | x'80'
          POSTGRESQL | timestamptz | '2020-01-01' | '2020-01-02 01:00:00.000001+02' | '2020-01-01 23:00:00.000001Z' | '2020-01-02Z'
          POSTGRESQL | real | 0.1 | 0.7 | 0.7 | 0.8
          POSTGRESQL | uuid | '018cc251-f400-7000-8000-00000000000f' | '018cc251-f401-7000-8000-000000000001' | '018cc251-f401-7000-8000-000000000001' | '018cc251-f402-4000-8000-000000000000'
          POSTGRESQL | text | 'MAR-0009' | 'MAR-0010' | 'MAR-0010' | 'MAR-1000'
          MARIADB | char(26) | '01HK153X00ZZZZZZZZZZZZZZZZ' | '01HK153X01AAAAAAAAAAAAAAAA' | '01HK153X01AAAAAAAAAAAAAAAA' | '01HK153X020000000000000000'
          SQLITE | datetime | '2020-01-01' | '2020-01-02' | '2020-01-02 00:00:00' | '2020-01-03'
          POSTGRESQL | text | 'a' | 'b''c' | 'b''c' | 'c'
          MARIADB | datetime(6) | '2020-01-01' | '2020-01-02 00:00:00.5' | '2020-01-02 00:00:00.5' | '2020-01-03'
          MARIADB | date | '2020-01-01' | '2020-01-02' | '2020-01-02' | '2020-01-03'
          MARIADB | varchar(9) collate utf8mb4_general_ci | 'a' | 'b' | 'B ' | 'C'
          MARIADB | varbinary(2) | x'01' | x'7f' | x'7f' | x'80'
          """)
  void eachRowIsTakenOnceAlsoOneThatComesLaterWithTheLastValueOrWithNone(
      Product product, String type, String low, String last, String same, String high) {
    try (TestDatabase database = product.create(folder)) {
      database.execute("create table src (id integer, c " + type + ")");
      IncrementalLoad load = new IncrementalLoad(folder, database);
      String yaml =
          load.yaml("sql: 'select * from src s where id > 0 order by s.id', incremental: c");
      String insert = "insert into src values (%s, %s), (%s, %s)";

      assertThat(load.after(yaml, insert.formatted(1, low, 2, last))).isEqualTo("1 2");
      assertThat(load.after(yaml, insert.formatted(3, same, 4, null))).isEqualTo("1 2 3 4");
      assertThat(load.after(yaml, insert.formatted(5, high, 6, same))).isEqualTo("1 2 3 4 5 6");
      assertThat(load.after(yaml)).isEqualTo("1 2 3 4 5 6");
    }
  }

  @Test
  void whollyEqualRowsAreCounted() {
    IncrementalLoad load = sqlite("create table src (id integer, c integer)");
    String yaml = load.yaml("table: src, incremental: c");

    assertThat(load.after(yaml, "insert into src values (1, 5), (1, 5), (2, null)"))
        .isEqualTo("1 1 2");
    assertThat(load.after(yaml, "insert into src values (1, 5), (2, null)")).isEqualTo("1 1 1 2 2");
    assertThat(load.after(yaml)).isEqualTo("1 1 1 2 2");
  }

  @Test
  void aBulkLoadWithOneValueIsTakenOnce() {
    IncrementalLoad load =
        sqlite(
            "create table src (id integer, c integer)",
            "with recursive n(i) as (select 1 union all select i + 1 from n where i < 60000) insert into src select i, 7 from n");
    String yaml = load.yaml("table: src, incremental: c");
    new Project(folder).run(yaml, new Options());
    load.database().execute("insert into src values (0, 7)");
    new Project(folder).run(yaml, new Options());

    assertThat(load.database().query("select count(*), count(distinct id) from dst"))
        .containsExactly("60001|60001");
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRESQL", "MARIADB"})
  void aLookBackTakesLateRowsAndNoneTwiceEvenIfItIsMadeLonger(Product product) {
    try (TestDatabase database = product.create(folder)) {
      String type = product == Product.MARIADB ? "datetime" : "timestamp";
      database.execute("create table src (id integer primary key, c " + type + ", v integer)");
      IncrementalLoad load = new IncrementalLoad(folder, database);
      String yaml = load.yaml("table: src, incremental: {cursor: c, look-back: 1h}");
      String insert = "insert into src values (%s, '2020-01-01 %s:00', 0)";

      load.after(yaml, insert.formatted(1, "08:00"), insert.formatted(2, "10:00"));
      assertThat(load.after(yaml, insert.formatted(3, "09:00"), "update src set v = 1"))
          .isEqualTo("1 2 3");
      assertThat(load.after(yaml.replace("1h", "1d"), insert.formatted(4, "09:30")))
          .isEqualTo("1 2 3 4");
    }
  }

  private static String upserting(String yaml) {
    return yaml.replace("create:", "mode: upsert, keys: id, create:");
  }

  @Test
  void aLongerLookBackReachesBackForAnUpsertAndOtherwiseSaysHowFarItDoes() {
    IncrementalLoad load = sqlite("create table src (id integer primary key, c integer)");
    String yaml = load.yaml("table: src, incremental: {cursor: c, look-back: 1, start: 2}");
    String longer = yaml.replace("look-back: 1", "look-back: 50");
    load.after(yaml, "insert into src values (0, 1), (1, 2), (2, 9)");

    assertThat(load.after(longer, "insert into src values (3, 5)")).isEqualTo("1 2");
    assertThat(load.database().query("select content from millrace_positions").toString())
        .contains("reaches only to 8");
    load.database().execute("create unique index one on dst (id)");
    assertThat(load.after(upserting(longer))).isEqualTo("1 2 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POSTGRESQL | c | 1 2 3
          POSTGRESQL | id | 1 2 3
          POSTGRESQL | {cursor: c, look-back: 0} | 1 3
          MARIADB | c | 1 2 3
          MARIADB | id | 1 2 3
          """)
  void aRowThatCommitsLateIsTakenByDefault(Product product, String cursor, String ids) {
    try (TestDatabase database = product.create(folder)) {
      database.execute("create table src (id integer primary key, c timestamp null)");
      IncrementalLoad load = new IncrementalLoad(folder, database);
      String yaml = load.yaml("table: src, incremental: " + cursor);
      String insert = "insert into src values (%s, '2020-01-01 10:0%1$s:00')";
      load.after(yaml, insert.formatted(1), insert.formatted(3));
      load.after(yaml);

      assertThat(load.after(yaml, insert.formatted(2))).isEqualTo(ids);
      assertThat(load.after(yaml)).isEqualTo(ids);
    }
  }

  @Test
  void aNumberThatAnOpenTransactionHoldsIsNotPassedBy() throws Exception {
    try (TestDatabase database = Product.POSTGRESQL.create(folder);
        Connection other = database.connect();
        Statement slow = other.createStatement()) {
      database.execute("create table src (id integer, c bigint)");
      IncrementalLoad load = new IncrementalLoad(folder, database);
      String yaml = load.yaml("table: src, incremental: c");
      other.setAutoCommit(false);
      slow.execute("insert into src values (1, 1)");
      assertThat(load.after(yaml, "insert into src values (2, 50000)")).isEqualTo("2");
      assertThat(load.after(yaml, "insert into src values (3, 60000)")).isEqualTo("2 3");
      other.commit();

      assertThat(load.after(yaml)).isEqualTo("1 2 3");
      assertThat(load.after(yaml)).isEqualTo("1 2 3");
    }
  }

  @Test
  void aLookBackThatNobodyAskedForIsCutToAMillionRows() {
    IncrementalLoad load = sqlite("create table late (id integer, c text)");
    String yaml =
        """
        transforms:
          read:
            type: table-input
            with:
              %1$s
              sql: >
                with recursive n(i) as (select 1 union all select i + 1 from n where i < 1000001)
                select 0 as id, '2020-01-01 10:02' as c from n where (select count(*) from late) = 1
                union all select * from late
              fields: {id: integer, c: timestamp}
              incremental: c
          few: {type: filter, from: read, with: {where: id > 0}}
          load: {type: table-output, from: few, with: {%1$s, table: dst, create: true}}
        """
            .formatted(load.database().settings());
    load.database().execute("insert into late values (1, '2020-01-01 10:10')");
    new Project(folder).run(yaml, new Options());

    assertThat(
            load.after(
                yaml, "insert into late values (2, '2020-01-01 10:06'), (3, '2020-01-01 10:04')"))
        .isEqualTo("1 2");
  }

  @Test
  void aRowThatIsMissingOnceIsNotAppendedAgain() {
    IncrementalLoad load = sqlite("create table src (id integer, c datetime, shown integer)");
    String yaml = load.yaml("sql: select * from src where shown, incremental: c");
    String insert = "insert into src values (%s, '2020-01-01 10:0%1$s:00', 1)";
    load.after(yaml, insert.formatted(1));
    load.after(yaml, "update src set shown = 0");
    load.after(yaml, insert.formatted(2));

    assertThat(load.after(yaml, "update src set shown = 1")).isEqualTo("1 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SQLITE | text | 12/31/2023 | type and format
          SQLITE | text | Wed, 03 Jan 2024 10:00:00 GMT | type and format
          SQLITE | text | Jan 3, 2024 | type and format
          POSTGRESQL | uuid | 9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d | does not rise
          """)
  void valuesThatCannotRiseFailTheFirstRun(Product product, String type, String value, String why) {
    try (TestDatabase database = product.create(folder)) {
      database.execute(
          "create table src (id " + type + ")", "insert into src values ('" + value + "')");
      IncrementalLoad load = new IncrementalLoad(folder, database);

      assertThat(load.failure(load.yaml("table: src, incremental: id"))).contains(value, why);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRESQL", "MARIADB"})
  void aNumberInTextThatOutgrowsItsDigitsFailsTheRun(Product product) {
    try (TestDatabase database = product.create(folder)) {
      database.execute("create table src (id varchar(9))");
      IncrementalLoad load = new IncrementalLoad(folder, database);
      String yaml = load.yaml("table: src, incremental: id");
      load.after(yaml, "insert into src values ('INV-9')");
      database.execute("insert into src values ('INV-10')");

      assertThat(load.failure(yaml)).contains("INV-10", "comes before", "INV-9");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void anEnumIsRefused(Product product) {
    try (TestDatabase database = product.create(folder)) {
      if (product == Product.POSTGRESQL) {
        database.execute(
            "create type \"Mood\" as enum ('z', 'a')", "create table src (c \"Mood\")");
      } else {
        database.execute("create table src (c enum('z', 'a'))");
      }
      IncrementalLoad load = new IncrementalLoad(folder, database);

      assertThatThrownBy(
              () -> load.attempt(load.yaml("sql: select c as d from src s, incremental: d")))
          .hasMessageContaining("d is an enum");
    }
  }

  @Test
  void aRowidThatIsUsedAgainStopsAnAppendAndIsTakenByAnUpsert() {
    IncrementalLoad load = sqlite("create table src (id integer primary key, v text, w text)");
    String yaml = load.yaml("table: src, incremental: id");
    load.after(yaml, "insert into src values (1, 'a', 'x'), (2, 'b', 'y')");
    assertThat(load.after(yaml, "update src set w = 'z' where id = 2")).isEqualTo("1 2");
    load.after(yaml, "delete from src where id = 2");
    load.database().execute("insert into src (v, w) values ('new', 'n')");

    assertThat(load.failure(yaml)).contains("whose id is 2", "--set");
    load.after(upserting(yaml), "create unique index one on dst (id)");
    assertThat(load.database().query("select v from dst order by id")).containsExactly("a", "new");
  }

  @Test
  void anUpsertGetsARowThatChangesUnderTheLastValueAndBack() {
    IncrementalLoad load = sqlite("create table src (id integer primary key, c integer, v text)");
    String yaml = upserting(load.yaml("table: src, incremental: c"));

    load.after(yaml, "insert into src values (1, 5, 'old')");
    load.after(yaml, "update src set v = 'new'");

    assertThat(load.database().query("select v from dst")).containsExactly("new");
    load.after(yaml, "update src set v = 'old'");
    assertThat(load.database().query("select v from dst")).containsExactly("old");
  }

  @Test
  void aQueryOfOneTableKnowsARowByItsKeyThoughItChanges() {
    IncrementalLoad load = sqlite("create table src (id integer primary key, v text)");
    String yaml =
        load.yaml(
            "sql: 'select s.*, random() as r from src s where id > 0', fields: {r: integer}, incremental: id");

    load.after(yaml, "insert into src values (1, 'old')");

    assertThat(load.after(yaml, "update src set v = 'new'")).isEqualTo("1");
  }

  @Test
  void aTimeInTheFutureDoesNotHideTheRowsThatFollow() {
    IncrementalLoad load = sqlite("create table src (id integer, c date)");
    String yaml = load.yaml("table: src, incremental: {cursor: c, start: 2020-01-02}");

    load.after(
        yaml, "insert into src values (0, '2020-01-01'), (1, '2020-01-02'), (2, '9999-12-31')");

    assertThat(load.after(yaml, "insert into src values (3, '2020-01-03')")).isEqualTo("1 2 3");
  }

  @Test
  void aSourceMayLoseItsLastRowsButNotCountFromTheStartAgain() {
    IncrementalLoad load = sqlite("create table src (id integer, v text)");
    String yaml = load.yaml("table: src, incremental: id");
    load.after(yaml, "insert into src values (1, 'a'), (2, 'b'), (3, 'c')");

    assertThat(load.after(yaml, "delete from src where id = 3")).isEqualTo("1 2 3");
    load.database().execute("delete from src", "insert into src values (1, 'other')");
    assertThat(load.failure(yaml)).contains("below the position", "--reset");
  }

  @Test
  void aNewColumnDoublesNoRow() {
    IncrementalLoad load = sqlite("create table src (id integer, c integer)");
    String yaml =
        load.yaml("table: src, incremental: c").replace("create:", "add-columns: true, create:");
    load.after(yaml, "insert into src values (1, 5)");

    assertThat(load.after(yaml, "alter table src add v text", "insert into src values (2, 5, 'x')"))
        .isEqualTo("1 2");
    assertThat(load.after(yaml)).isEqualTo("1 2");
  }

  @Test
  void numeralsInTextAreNotLeftBehindSilently() {
    IncrementalLoad load = sqlite("create table src (id text)", "insert into src values ('9')");
    String yaml = load.yaml("table: src, incremental: id");
    load.after(yaml);
    load.database().execute("insert into src values ('10')");

    assertThat(load.failure(yaml)).contains("\"10\" comes before \"9\"", "fields: {id: integer}");
    assertThat(load.after(yaml.replace("incremental", "fields: {id: integer}, incremental")))
        .isEqualTo("10 9");
  }

  @Test
  void nullsCanBeSkippedOrFailTheRun() {
    IncrementalLoad load =
        sqlite(
            "create table src (id integer, c integer)", "insert into src values (1, 1), (2, null)");

    assertThat(load.failure(load.yaml("table: src, incremental: {cursor: c, nulls: fail}")))
        .contains("a row has no c");
    assertThat(load.after(load.yaml("table: src, incremental: {cursor: c, nulls: skip}")))
        .isEqualTo("1");
  }

  @Test
  void unusedFieldsAndFiltersChangeNothingAndARowThatCannotBeReadIsRejectedOnce() throws Exception {
    IncrementalLoad load =
        sqlite(
            "create table src (id integer, c integer, v integer)",
            "insert into src values (1, 5, 0), (2, 5, 0), (3, 5, 'bad')");
    String yaml =
        """
        transforms:
          read: {type: table-input, with: {%s, table: src, incremental: c}}
          some: {type: filter, from: read, with: {where: id <> 2}}
          ids: {type: select, from: some, with: {fields: [id]}}
          out: {type: csv-output, from: ids, with: {file: out.csv, append: true}}
          bad: {type: csv-output, from: read.errors, with: {file: bad.csv, append: true}}
        """
            .formatted(load.database().settings());
    new Project(folder).run(yaml, new Options());
    load.database().execute("insert into src values (4, 5, 0)");
    String wider = yaml.replace("id <> 2", "id > 0");
    load.change(wider, state -> state.accept(state.names()));
    new Project(folder).run(wider, new Options());

    assertThat(Files.readAllLines(folder.resolve("out.csv"))).containsExactly("id", "1", "4");
    assertThat(Files.readAllLines(folder.resolve("bad.csv"))).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          table: src, incremental: cc | did you mean
          table: src, incremental: {cursor: c, look-back: 1h} | takes a number
          table: src, incremental: {cursor: c, start: soon} | start is not an integer
          table: src, incremental: {cursor: c, keys: nope} | nope
          sql: 'select *, current_timestamp from src', incremental: c | changes from run to run
          sql: select * from src order by c limit 5, incremental: c | would never be taken
          """)
  void settingsThatDoNotFitAreRefused(String reading, String message) {
    IncrementalLoad load = sqlite("create table src (id integer, c integer)");

    assertThatThrownBy(() -> load.attempt(load.yaml(reading))).hasMessageContaining(message);
  }
}
