package dev.millrace.actions.replicate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.libraries.databases.ConnectionSettings;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.testkit.WorkflowTrial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class SelectionTest {
  private static final String TABLES =
      "select name from sqlite_master where type = 'table' order by 1";

  @TempDir Path folder;

  @Test
  void patternsExclusionsAndSettingsChooseWhatIsCopied() throws IOException {
    try (Databases both = new Databases(folder, Product.SQLITE, Product.SQLITE)) {
      both.shop.execute(
          "create table a_b (id integer primary key autoincrement, secret text)",
          "insert into a_b (secret) values ('x'), ('y')",
          "create table axb (id)",
          "create table \"*\" (id)",
          "create table millrace_positions (id)",
          "create view v as select id from a_b");
      assertThat(
              both.replicate(
                  "tables: {a_*: {where: id > 1, exclude: secret, as: raw_*}, '\\*': {}}"))
          .contains("\"a_b\": 1 row read");
      assertThat(both.copy.query(TABLES)).containsExactly("*", "raw_a_b");
      assertThat(both.copy.query("select * from raw_a_b")).containsExactly("2");
      assertThat(both.replicate("tables: '*', exclude: [a_*, typo]"))
          .contains("\"typo\" in exclude", "plain tables: \"v\"");
      both.replicate("tables: [V]");
      assertThat(both.copy.query(TABLES)).containsExactly("*", "axb", "raw_a_b", "v");
    }
  }

  @Test
  void mistakesAreRefusedBeforeAnythingIsWritten() throws IOException {
    try (Databases both = new Databases(folder, Product.SQLITE, Product.SQLITE)) {
      both.shop.execute("create table orders (id)");
      assertThat(both.refusal("tables: [orders, order_*]")).contains("matches \"order_*\"");
      assertThat(both.refusal("tables: {orders: {cursur: id}}"))
          .contains("did you mean \"cursor\"");
      assertThat(both.refusal("to: shop, tables: orders")).contains("the same database");
      assertThat(both.refusal("to: {folder: out}, tables: {orders: {cursor: id}}"))
          .contains("written whole");
      assertThat(both.failure("tables: {orders: {cursor: di}}"))
          .contains("cursor names the column \"di\"");
      assertThat(folder.resolve("copy")).isEmptyDirectory();
    }
  }

  @Test
  void partitionsAndHeirsGiveEachRowOnceAndSchemasStay() throws IOException {
    try (Databases both = new Databases(folder, Product.POSTGRESQL, Product.POSTGRESQL)) {
      both.shop.execute(
          "create table whole (id int primary key) partition by range (id)",
          "create table part partition of whole default",
          "insert into whole values (1)",
          "create table elder (id int)",
          "create table heir () inherits (elder)",
          "insert into heir values (2)",
          "create schema \"Sales\"",
          "create table \"Sales\".whole as select 3 id");
      both.replicate("tables: '*.*'");
      assertThat(
              both.copy.query(
                  "select table_name from information_schema.tables where table_schema = 'public' order by 1"))
          .containsExactly("elder", "heir", "whole");
      assertThat(both.copy.query("table elder")).isEmpty();
      both.assertEqual("table whole", "table heir", "table \"Sales\".whole");

      both.replicate("to: {connection: shop, schema: backup}, tables: whole");
      assertThat(both.shop.query("table backup.whole")).containsExactly("1");
      assertThat(both.failure("to: {connection: shop, schema: public}, tables: whole"))
          .contains("both read and written");
    }
  }

  @Test
  void namesThatTheTargetCannotKeepApartFailByName() throws IOException {
    String tooLong = "n".repeat(64);
    try (Databases both = new Databases(folder, Product.POSTGRESQL, Product.SQLITE)) {
      both.shop.execute(
          "create table t (id int)", "create table \"T\" (id int)", "create table u (id int)");
      assertThat(both.failure("tables: '*'"))
          .contains("2 of 3", "\"T\" and \"t\" would be one table");
      assertThat(both.copy.query(TABLES)).containsExactly("u");
    }
    try (Databases both =
        new Databases(folder.resolve("long"), Product.SQLITE, Product.POSTGRESQL)) {
      both.shop.execute(
          "create table " + tooLong + " (id int)", "create table u (" + tooLong + " int)");
      assertThat(both.failure("tables: '*'")).contains("2 of 2", "longer than the 63 bytes");
    }
  }

  /** Returns two actions that fill {@code t} in turn, with some settings for the second table. */
  private static String twoActions(String to, String second) {
    return """
        first: {type: replicate, with: {from: shop, to: %1$s, tables: {a: {as: t}}}}
        second: {type: replicate, with: {from: shop, to: %1$s, tables: {%2$s}}}
        """
        .formatted(to, second);
  }

  @ParameterizedTest
  @EnumSource
  void anActionDoesNotOverwriteWhatAnotherHasCopied(Product product) throws IOException {
    try (Databases both = new Databases(folder, Product.SQLITE, product)) {
      both.shop.execute(
          "create table a (id int primary key)",
          "create table b (id int primary key)",
          "insert into a values (1)",
          "insert into b values (2)");
      for (String other : List.of("b: {as: t}", "a: {as: t, where: id > 1}")) {
        assertThat(new WorkflowTrial(folder).failure(twoActions("copy", other)))
            .contains("already filled its place in the target from \"a\"");
        assertThat(both.copy.query("select id from t")).containsExactly("1");
      }
      new WorkflowTrial(folder).succeed(twoActions("copy", "a: {as: t}"));
      new WorkflowTrial(folder).succeed(twoActions("copy", "b: {as: t, deletions: keep}"));
      assertThat(both.copy.query("select id from t order by id")).containsExactly("1", "2");
      assertThat(new WorkflowTrial(folder).failure(twoActions("{folder: lake}", "b: {as: t}")))
          .contains("already filled");
      both.shop.execute("delete from a");
      new WorkflowTrial(folder).succeed(twoActions("copy", "b: {as: t}"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyReaderSeesTheMomentAtWhichTheJobBegan(Product product) throws IOException {
    try (TestDatabase shop = product.create(folder);
        Workers workers = new Workers(1)) {
      shop.execute(
          product == Product.SQLITE ? "pragma journal_mode = wal" : "select 1",
          "create table t (id int)");
      Files.writeString(folder.resolve("connections.yaml"), "shop: {" + shop.settings() + "}");
      record Nothing() {}
      Action<Nothing> reading =
          new Action<>() {
            @Override
            public ActionPlan plan(Nothing settings, ActionPlanning planning) {
              Database source =
                  Database.of(new ConnectionSettings(null, null, null, "shop"), planning);
              return ActionPlan.of(
                  context -> {
                    try (SourceSnapshot snapshot = new SourceSnapshot(source, workers)) {
                      snapshot.begin(List.of(), 3, Dialect.Kind.SQLITE);
                      shop.execute("insert into t values (1)");
                      for (int turn = 0; turn < 3; turn++) {
                        context.log("" + snapshot.use(reader -> reader.count("t", "1 = 1")));
                      }
                    }
                  });
            }
          };
      WorkflowTrial trial = new WorkflowTrial(folder).type("reading", reading);
      trial.succeed("read: {type: reading}");
      assertThat(trial.messages()).containsExactly("0", "0", "0");
    }
  }
}
