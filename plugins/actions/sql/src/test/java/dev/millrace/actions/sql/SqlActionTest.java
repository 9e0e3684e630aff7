package dev.millrace.actions.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.libraries.databases.Sql;
import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class SqlActionTest {
  @TempDir Path folder;

  private static String sql(TestDatabase database, String settings) {
    return "s: {type: sql, with: {%s, %s}}\n".formatted(database.settings(), settings);
  }

  @ParameterizedTest
  @EnumSource
  void aFailureNamesItsStatementAndTakesBackTheOthers(Product product) {
    try (TestDatabase database = product.create(folder)) {
      database.execute("create table t (id bigint)");
      String statements = "insert into t values (1); delete from missing";
      assertThat(new WorkflowTrial(folder).failure(sql(database, "sql: " + statements)))
          .contains("statement 2 of 2, \"delete from missing\"")
          .doesNotContain("committed");
      assertThat(database.query("select * from t")).isEmpty();
      assertThat(
              new WorkflowTrial(folder)
                  .failure(sql(database, "transaction: false, sql: " + statements)))
          .contains("statement 1 may have been committed");
      assertThat(database.query("select * from t")).containsExactly("1");
    }
  }

  @ParameterizedTest
  @EnumSource
  void theRecordHasTheRowsThatTheDatabaseCountsAndNoOtherNumber(Product product) {
    Map<String, String> expected = new LinkedHashMap<>();
    expected.put("create table t (id bigint)", "WRITTEN");
    expected.put("insert into t values (1), (2), (3)", "WRITTEN 3");
    expected.put(
        "create table u as select * from t where id > 1",
        product == Product.SQLITE ? "WRITTEN" : "WRITTEN 2");
    expected.put("create index i on t (id)", "WRITTEN");
    expected.put("with x as (select '(delete' as a) select replace(a, 'a', 'b') from x", "READ");
    if (product != Product.MARIADB) {
      expected.put(
          "with x as (select 1 as a) delete from t where id = (select a from x)", "WRITTEN 1");
      expected.put("with x as (select 1 as a) update t set id = id + 1 returning id", "WRITTEN 2");
    }
    if (product == Product.POSTGRESQL) {
      expected.put("with x as (delete from t returning id) select count(*) from x", "WRITTEN");
    }
    expected.put("delete from u returning id", "WRITTEN 2");
    List<String> recorded = new ArrayList<>();
    try (TestDatabase database = product.create(folder)) {
      WorkflowTrial trial = new WorkflowTrial(folder);
      trial
          .options()
          .onActionData(
              data ->
                  recorded.add(
                      data.direction()
                          + (data.rows().isEmpty() ? "" : " " + data.rows().getAsLong())));
      trial.succeed(
          sql(
              database,
              "create: true, count: N, sql: \"" + String.join("; ", expected.keySet()) + '"'));
    }

    assertThat(recorded).containsExactlyElementsOf(expected.values());
  }

  @Test
  void aFailureSaysWhatMariaDbHasCommittedByItself() {
    try (TestDatabase database = Product.MARIADB.create(folder)) {
      String statements = "sql: create table t (id int); insert into t values (1); delete from u";
      assertThat(new WorkflowTrial(folder).failure(sql(database, statements)))
          .contains("statement 1 may have been committed, since this database commits");
      assertThat(database.query("select * from t")).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aQuerySetsParametersThatAFileBindsAsValues(Product product) throws IOException {
    try (TestDatabase database = product.create(folder)) {
      database.execute(
          "create table t (name text, price decimal(5, 2), seen %s)"
              .formatted(product == Product.MARIADB ? "datetime" : "timestamp"),
          "insert into t values ('x''); drop table t; --', 12.50, '2024-03-10 02:30:15')");
      Files.writeString(
          folder.resolve("copy.sql"),
          "\uFEFF-- a copy\ninsert into ${TABLE} (name) values (:NAME);\n");
      WorkflowTrial trial = new WorkflowTrial(folder);
      trial.succeed(
          """
          read: {type: sql, with: {DB, sql: "select name, price, seen, 't' as tab from t", set: {NAME: name, PRICE: price, SEEN: seen, TABLE: tab}}}
          copy: {type: sql, with: {DB, file: copy.sql}}
          count: {type: sql, with: {DB, sql: "select count(*) as n from t where name = :NAME", set: {ROWS: n}}}
          show: {type: note, with: {text: "${ROWS} ${PRICE} ${SEEN}"}}
          """
              .replace("DB", database.settings()));
      assertThat(trial.notes()).containsExactly("2 12.50 2024-03-10T02:30:15");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aQueryThatGivesNoSingleValueFailsAndCommitsNothing(Product product) {
    try (TestDatabase database = product.create(folder)) {
      database.execute("create table t (id bigint)");
      Map.of(
              "select id from t where id = 0", "gives no row",
              "select id from t", "more than one row",
              "select max(id) as id from t where id = 0", "coalesce",
              "select 1 as idd", "no column \"id\"",
              "delete from t where id = 0", "no query")
          .forEach(
              (query, message) -> {
                String settings =
                    "set: {ID: id}, sql: 'insert into t values (1), (2); " + query + "'";
                assertThat(new WorkflowTrial(folder).failure(sql(database, settings)))
                    .contains(query, message);
              });
      assertThat(database.query("select * from t")).isEmpty();
    }
  }

  @Test
  void statementsThatCannotBeInATransactionNeedTheSetting() {
    try (TestDatabase database = Product.POSTGRESQL.create(folder)) {
      database.execute("create table t (id bigint)");
      WorkflowTrial trial = new WorkflowTrial(folder);
      String index = "sql: create index concurrently i on t (id)";
      assertThat(trial.refusal(sql(database, "sql: vacuum"))).contains("transaction: false");
      assertThat(trial.failure(sql(database, index))).contains("transaction: false");
      trial.succeed(sql(database, "transaction: false, " + index + "; vacuum"));
      assertThat(database.query("select indexname from pg_indexes where tablename = 't'"))
          .containsExactly("i");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aScriptsOwnTransactionMustEndWithCommit(Product product) {
    try (TestDatabase database = product.create(folder)) {
      database.execute("create table t (id bigint)");
      WorkflowTrial trial = new WorkflowTrial(folder);
      String open = "sql: begin; insert into t values (1)";
      assertThat(trial.refusal(sql(database, open))).contains("leave out \"begin\"");
      assertThat(trial.refusal(sql(database, "transaction: false, " + open)))
          .contains("end with commit");
      trial.succeed(sql(database, "transaction: false, " + open + "; commit"));
      assertThat(database.query("select * from t")).containsExactly("1");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTimeoutEndsAWaitForALockAndTakesBackTheRest(Product product) throws SQLException {
    try (TestDatabase database = product.create(folder)) {
      database.execute(
          "create table t (id bigint)", "create table u (id bigint)", "insert into t values (1)");
      try (Connection other = database.connect()) {
        other.setAutoCommit(false);
        Sql.execute(other, "update t set id = 2");
        String waiting =
            sql(database, "sql: insert into u values (1); update t set id = 3")
                .replace("with:", "timeout: 500ms, with:");
        assertThat(new WorkflowTrial(folder).failure(waiting)).endsWith("longer than its timeout");
        other.rollback();
      }
      assertThat(database.query("select id from t union all select id from u"))
          .containsExactly("1");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void noMessageHoldsAPassword(Product product) {
    try (TestDatabase database = product.create(folder)) {
      WorkflowTrial trial = new WorkflowTrial(folder);
      String wrong =
          "s: {type: sql, with: {url: '%s?user=nobody&password=hunter2', sql: select 1}}";
      trial.check(wrong.formatted(database.url()));
      assertThat(trial.failure(wrong.formatted(database.url())))
          .contains("cannot connect")
          .doesNotContain("hunter2");
      String words = product == Product.MARIADB ? "identified by" : "password";
      assertThat(
              trial.failure(sql(database, "sql: alter user no_such_user " + words + " 'hunter2'")))
          .contains("alter user no_such_user")
          .doesNotContain("hunter2");
    }
  }
}
