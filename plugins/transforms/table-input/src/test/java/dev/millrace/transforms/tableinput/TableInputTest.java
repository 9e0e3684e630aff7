package dev.millrace.transforms.tableinput;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.Pipeline;
import dev.millrace.engine.metrics.Report;
import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.libraries.databases.Sql;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableInputTest {
  private static final String ENDLESS =
      "with recursive n(i) as (select 1 union all select i + 1 from n) ";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void mistakesAreRefusedBeforeTheRun(Product product) {
    try (TestDatabase database = items(product)) {
      assertThat(refusal(database, "table: absent")).contains("absent");
      assertThat(refusal(database, "sql: select nmae from items")).contains("nmae");
      assertThat(refusal(database, "sql: 'select id, id from items'")).contains("\"id\"", " as ");
      assertThat(refusal(database, "sql: select 1; select 2")).contains("one query");
      assertThat(refusal(database, "table: items, sql: select 1")).contains("not both");
      assertThat(refusal(database, "table: items, fields: {di: text}")).contains("did you mean");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aStatementThatWritesIsRefused(Product product) {
    try (TestDatabase database = items(product)) {
      assertThat(refusal(database, "sql: delete from items returning id")).contains("only reads");
      assertThat(refusal(database, "sql: drop table items")).contains("only reads");
      assertThat(database.query("select id from items")).containsExactly("1");
    }
  }

  @Test
  void aWriteInsideAQueryFails() {
    try (TestDatabase database = items(Product.POSTGRESQL)) {
      String sql = "sql: with gone as (delete from items returning id) select * from gone";

      assertThat(new Trial(folder).run(read(database, sql)).failure()).contains("read-only");
      assertThat(database.query("select id from items")).containsExactly("1");
    }
  }

  @Test
  void aMissingSqliteFileIsNotMade() {
    assertThat(refusal(Product.SQLITE.create(folder), "table: items")).contains("test.db");
    assertThat(folder.resolve("test.db")).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void planningDoesNotRunTheQuery(Product product) {
    try (TestDatabase database = items(product)) {
      String failing = "sql: select (select id from items union all select 2) as v from items";

      assertThat(new Trial(folder).run(read(database, failing)).failure()).contains("more than");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SQLITE, append",
    "SQLITE, replace",
    "POSTGRESQL, append",
    "POSTGRESQL, replace",
    "MARIADB, append",
    "MARIADB, replace"
  })
  void aRunThatWritesTheTableReadsItsEarlierState(Product product, String mode) {
    try (TestDatabase database = items(product)) {
      database.execute("update items set name = '" + "x".repeat(200) + "'");
      database.execute(
          Collections.nCopies(15, "insert into items select * from items").toArray(String[]::new));

      new Trial(folder)
          .queueBatches(1)
          .batchRows(500)
          .run(
              """
              a: {type: table-input, with: {%1$s, table: items}}
              b: {type: table-input, with: {%1$s, table: items}}
              load: {type: table-output, from: [a, b], with: {%1$s, table: items, mode: %2$s}}
              """
                  .formatted(database.settings(), mode))
          .succeeded();

      assertThat(database.query("select count(*) from items"))
          .containsExactly(String.valueOf((mode.equals("append") ? 3 : 2) << 15));
    }
  }

  @Test
  void queriesOnPostgresqlShareAStateThatLaterCommitsDoNotChange() throws SQLException {
    try (TestDatabase database = items(Product.POSTGRESQL);
        Connection other = database.connect()) {
      Pipeline pipeline =
          new Trial(folder)
              .plan(
"""
a: {type: table-input, with: {%1$s, sql: select 1}}
b: {type: table-input, with: {%1$s, sql: select 1 / (2 - count(*)) from items}}
"""
                      .formatted(database.settings()));
      other.setAutoCommit(false);
      Sql.execute(other, "lock table items; insert into items values (2, 'late')");

      CompletableFuture<Report> run = CompletableFuture.supplyAsync(pipeline::run);
      String waiters =
          "select pid from pg_locks where not granted and relation = 'items'::regclass";
      while (!run.isDone() && Sql.texts(other, waiters).isEmpty()) {
        Thread.onSpinWait();
      }
      other.commit();

      assertThat(run.join().failure()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aFailureElsewhereEndsARunningQuery(Product product) {
    String slow =
        switch (product) {
          case SQLITE -> ENDLESS + "select max(i) v from n";
          case POSTGRESQL -> "select 1 v from pg_sleep(1000)";
          case MARIADB -> "select sleep(1000) v";
        };
    try (TestDatabase database = items(product)) {
      database.execute("update items set name = 'no number'");
      String failing =
          "\nbad: {type: table-input, with: {%s, table: items, fields: {name: integer}}}"
              .formatted(database.settings());

      Outcome outcome =
          new Trial(folder)
              .run(read(database, "sql: '" + slow + "', fields: {v: integer}") + failing);

      assertThat(outcome.failure()).contains("no number");
    }
  }

  private TestDatabase items(Product product) {
    return product
        .create(folder)
        .execute("create table items (id integer, name text)", "insert into items values (1, 'a')");
  }

  private String refusal(TestDatabase database, String settings) {
    return new Trial(folder).refusal(read(database, settings));
  }

  private static String read(TestDatabase database, String settings) {
    return "read: {type: table-input, with: {%s, %s}}".formatted(database.settings(), settings);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aQueryThatBreaksOffFailsTheRunOnlyIfALimitNeedsMore(boolean besideAWriter) {
    try (TestDatabase database = Product.SQLITE.create(folder)) {
      database.execute(
          "create table t (id integer, j text)",
          IntStream.range(0, 100)
              .mapToObj(id -> "(%d, '%s')".formatted(id, id == 50 ? "bad" : "1"))
              .collect(joining(", ", "insert into t values ", "")));
      String load =
          "load: {type: table-output, from: few, with: {%s, table: few, create: true}}"
              .formatted(database.settings());
      IntFunction<String> pipeline =
          most ->
              """
          all: {type: table-input, with: {%s, sql: select id from t where json(j)}}
          few: {type: limit, from: all, send: copy, with: {rows: %d}}
          %s
          """
                  .formatted(database.settings(), most, besideAWriter ? load : "");

      assertThat(new Trial(folder).run(pipeline.apply(50), "few").rows("few").column("id"))
          .hasSize(50);
      assertThat(new Trial(folder).run(pipeline.apply(51)).failure()).endsWith("malformed JSON");
    }
  }
}
