package dev.millrace.actions.replicate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.libraries.databases.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Later runs: the rows and columns that change, and what users have built on the target. */
@Timeout(120)
class FollowingTest {
  private static final String ROWS = "select * from t order by id";

  @TempDir Path folder;

  /** PostgreSQL's tables are the easiest to change, so it is the source for all. */
  private Databases to(Product product) throws IOException {
    return new Databases(folder, Product.POSTGRESQL, product);
  }

  @ParameterizedTest
  @EnumSource
  void columnsAreAddedAndWidenedAndNoneIsLostUnasked(Product product) throws IOException {
    try (Databases both = to(product)) {
      both.shop.execute(
          "create table t (id int primary key, name varchar(3) not null, n int, old text not null)",
          "insert into t values (1, 'a', 1, 'x')");
      both.replicate();
      both.shop.execute(
          "alter table t alter name type varchar(9), alter name drop not null, alter n type numeric(14,2), add note text not null default 'new'",
          "update t set n = 1.25",
          "insert into t values (2, 'abcdefghi', 0.75, 'y'), (3, null, null, 'z')");
      assertThat(both.replicate()).contains("added the column \"note\"", "2 inserted, 1 updated");
      both.assertEqual("select id, name, n, old, note from t order by id");

      both.shop.execute(
          "alter table t rename old to young", "insert into t (id, young) values (4, 'w')");
      assertThat(both.failure("tables: t"))
          .contains(
              "the column \"old\", which the source no longer gives", "\"young\" is its new name");
      assertThat(both.copy.query("select old from t order by id")).containsExactly("x", "y", "z");
      both.replicate("tables: t, removed-columns: keep");
      assertThat(both.copy.query("select old, young from t order by id"))
          .containsExactly("x|x", "y|y", "z|z", "null|w");

      both.shop.execute("alter table t alter note type varchar(3)");
      assertThat(both.replicate("tables: t, removed-columns: drop"))
          .contains(
              "dropped the column \"old\"",
              "\"note\" is character varying(3) in the source, narrower");
      both.shop.execute("alter table t alter n type text");
      assertThat(both.failure("tables: t")).contains("the column \"n\" is text in the source");
    }
  }

  @ParameterizedTest
  @EnumSource
  void viewsIndexesAndForeignKeysOfTheTargetStay(Product product) throws IOException {
    try (Databases both = to(product)) {
      String parent = "create table t (id int primary key, boss int, code int%s)";
      String child = "create table a_child (id int primary key, t int%s)";
      String lone = "create table lone (id int primary key, code int%s)";
      both.shop.execute(
          parent.formatted(""),
          child.formatted(""),
          lone.formatted(""),
          "insert into t values (1, 2, 1), (2, null, 2)",
          "insert into a_child values (1, 1), (2, 2)",
          "insert into lone values (1, 1), (2, 2)");
      both.copy.execute(
          parent.formatted(" unique, foreign key (boss) references t (id)"),
          child.formatted(", foreign key (t) references t (id)"),
          lone.formatted(" unique"),
          "create view seen as select id from t");
      both.replicate();
      both.shop.execute(
          "delete from t where id = 2",
          "insert into t values (3, 4, 3), (4, 3, 4)",
          "update t set boss = 3 where id = 1",
          "update a_child set t = 3 where t = 2",
          "update lone set code = 3 - code");
      assertThat(both.replicate())
          .contains("\"lone\": 2 rows read, 0 inserted, 2 updated, 0 deleted");
      both.assertEqual(ROWS, "select * from a_child order by id", "select * from lone order by id");
      assertThat(both.copy.query("select * from seen")).hasSize(3);

      both.shop.execute("insert into a_child values (3, 99)", "insert into lone values (3, 3)");
      assertThat(both.failure("tables: '*'"))
          .contains("2 of 3 tables")
          .containsIgnoringCase("foreign key");
      assertThat(both.copy.query("select * from a_child")).hasSize(2);
      both.assertEqual("select * from lone order by id");
    }
  }

  static Stream<Arguments> someDirections() {
    return Stream.of(
        Arguments.of(Product.POSTGRESQL, Product.POSTGRESQL),
        Arguments.of(Product.POSTGRESQL, Product.SQLITE),
        Arguments.of(Product.SQLITE, Product.MARIADB),
        Arguments.of(Product.MARIADB, Product.POSTGRESQL),
        Arguments.of(Product.SQLITE, Product.SQLITE));
  }

  @ParameterizedTest
  @MethodSource("someDirections")
  void aCursorReadsWhatHasChanged(Product from, Product to) throws IOException {
    String cursor = "tables: {t: {cursor: at}}";
    String values = "select id, v from t order by id";
    try (Databases both = new Databases(folder, from, to)) {
      both.shop.execute(
          "create table t (id int primary key, v int, at %s)"
              .formatted(from == Product.MARIADB ? "datetime" : "timestamp"),
          "insert into t values (1, 0, '2024-01-01 09:00:00'), (2, 0, '2024-01-02 09:00:00'), (3, 0, '2024-01-03 09:00:00'), (4, 0, null)");
      both.replicate(cursor);
      both.shop.execute(
          "insert into t values (5, 0, '2024-01-03 09:00:00')",
          "update t set v = 1 where id = 4",
          "delete from t where id = 1");
      assertThat(both.replicate(cursor))
          .isEqualTo("\"t\": 3 rows read, 1 inserted, 1 updated, 1 deleted");

      both.shop.execute("update t set v = 2, at = '2024-01-03 08:55:00' where id = 2");
      assertThat(both.replicate(cursor)).contains("4 rows read, 0 inserted, 1 updated");
      both.shop.execute("update t set v = 3 where id = 2");
      assertThat(both.replicate(cursor)).contains("3 rows read, 0 inserted, 0 updated");
      assertThat(both.replicate("tables: {t: {cursor: at, look-back: 5m}}")).contains("1 updated");
      both.shop.execute(
          "insert into t values (6, 0, '2020-01-01 00:00:00')", "delete from t where id = 5");
      assertThat(both.replicate(cursor)).contains("3 rows read, 1 inserted, 0 updated, 1 deleted");
      both.assertEqual(values);

      both.shop.execute("alter table t add w int default 7", "delete from t where id = 2");
      both.replicate("tables: {t: {cursor: at, deletions: keep}}");
      assertThat(both.copy.query("select id, w from t order by id"))
          .containsExactly("2|null", "3|7", "4|7", "6|7");
    }
  }

  @ParameterizedTest
  @MethodSource("someDirections")
  void aCursorThatIsOrWasInTheFutureHidesNoChange(Product from, Product to) throws IOException {
    String cursor = "tables: {t: {cursor: at, deletions: keep, where: v >= 0}}";
    try (Databases both = new Databases(folder, from, to)) {
      both.shop.execute(
          "create table t (id int primary key, v int, at %s)"
              .formatted(from == Product.MARIADB ? "datetime" : "timestamp"),
          "insert into t values (1, 0, '2024-01-01 09:00:00'), (2, 0, '2024-01-05 09:00:00'), (3, 0, '2999-01-01 09:00:00'), (4, -1, '2020-01-01 09:00:00'), (5, 0, '2019-01-01 09:00:00')");
      both.replicate(cursor);
      both.shop.execute("update t set v = 1 where id = 2");
      assertThat(both.replicate(cursor)).contains("2 rows read, 0 inserted, 1 updated");
      // As if the 5th had been ahead of the clock at the last run.
      both.shop.execute(
          "update t set v = 2, at = '2024-01-04 09:00:00' where id = 1",
          "update t set v = 3 where id = 4");
      assertThat(both.replicate(cursor)).contains("4 rows read, 1 inserted, 1 updated");
      both.assertEqual("select id, v from t order by id");
    }
  }

  @ParameterizedTest
  @EnumSource
  void rowsFarBehindTheCursorAreReadByKeyAsFarAsTheyCanBe(Product product) throws IOException {
    String cursor = "tables: {t: {cursor: n}}";
    try (Databases both = to(product)) {
      both.shop.execute(
          "create table t (id varchar(9) primary key, n int)",
          "insert into t select 'k' || n, n from generate_series(1, 5000) n");
      both.replicate(cursor);
      both.shop.execute(
          "insert into t values ('late', 0), ('it''s', 4991)",
          "update t set n = null where id = 'k7'",
          "delete from t where id = 'k8'");
      assertThat(both.replicate(cursor)).contains("13 rows read, 2 inserted, 1 updated, 1 deleted");
      both.shop.execute(
          "update t set n = 0 where id = 'k7'",
          "update t set n = n + 1 where n between 2001 and 4500");
      assertThat(both.replicate(cursor)).contains("3002 rows read, 0 inserted, 2501 updated");
      both.assertEqual("select id, n from t order by n, id");
    }
  }

  @Test
  void aTargetWithDomainsAndPartitionsGetsJustTheDifferences() throws IOException {
    try (Databases both = to(Product.POSTGRESQL)) {
      both.shop.execute(
          "create table t (c0 numeric, id int, is_gone text, primary key (is_gone, id))",
          "insert into t values (1.0, 1, 'a'), (null, 2, 'a'), (3, 3, 'a'), (4, 4, 'a')");
      both.copy.execute(
          "create domain amount as numeric",
          "create table t (id int, is_gone text, c0 amount, primary key (id, is_gone)) partition by list (id)",
          "create table part partition of t default",
          "insert into t values (1, 'a', 1.00), (2, 'a', null), (3, 'b', 3), (4, 'a', null)");
      assertThat(both.replicate()).contains("1 inserted, 2 updated, 1 deleted");
      both.assertEqual("select id, is_gone, c0::text from t order by id");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aReaderWithAnOlderSnapshotStillSeesTheOldRows(Product product) throws Exception {
    try (Databases both = to(product);
        Connection reader = both.copy.connect()) {
      both.shop.execute(
          "create table t (id int)", "create table u (id int)", "insert into t values (1)");
      both.replicate();
      reader.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      reader.setAutoCommit(false);
      assertThat(Sql.texts(reader, "select id from u")).isEmpty();
      both.shop.execute("update t set id = 2");
      both.replicate();
      assertThat(Sql.texts(reader, ROWS)).containsExactly("1");
      both.assertEqual(ROWS);
    }
  }

  @Test
  void aViewThatKeepsAColumnNarrowIsNamedWithARemedy() throws IOException {
    try (Databases both = to(Product.POSTGRESQL)) {
      both.shop.execute("create table t (id int)");
      both.replicate();
      both.copy.execute("create view seen as select id from t");
      both.shop.execute("alter table t alter id type bigint", "insert into t values (1)");
      assertThat(both.failure("tables: t")).contains("view seen", "types: {\"id\": \"integer\"}");
      both.replicate("tables: {t: {types: {id: integer}}}");
      assertThat(both.copy.query("select id from seen")).containsExactly("1");
    }
  }

  @Test
  void whatAKilledRunHasLeftInMariaDbIsCleared() throws IOException {
    try (Databases both = to(Product.MARIADB)) {
      both.shop.execute(
          "create table t (id int primary key, v int)",
          "insert into t values (1, 2)",
          "create table u (id int)");
      both.copy.execute(
          "create table t (id int primary key, millrace_new_%s int invisible)"
              .formatted(DatabaseTables.digest("v")),
          "insert into t values (1)",
          "create table millrace_new_%s (half int)".formatted(DatabaseTables.digest("u")));
      both.replicate("tables: {'*': {cursor: id}}");
      both.assertEqual(ROWS);
      assertThat(both.copy.query("show tables")).containsExactly("t", "u");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTableThatGetsAKeyLosesItsDoubles(Product product) throws IOException {
    try (Databases both = to(product)) {
      both.shop.execute("create table t (id int, v int)", "insert into t values (1, 1), (1, 2)");
      both.replicate();
      assertThat(both.failure("tables: {t: {keys: id}}")).containsPattern("(?i)duplicate|unique");
      both.shop.execute("delete from t where v = 1", "alter table t add primary key (id)");
      both.replicate();
      both.shop.execute("update t set v = 3");
      assertThat(both.replicate()).contains("0 inserted, 1 updated, 0 deleted");
    }
  }
}
