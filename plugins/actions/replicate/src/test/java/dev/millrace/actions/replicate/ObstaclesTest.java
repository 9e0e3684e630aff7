package dev.millrace.actions.replicate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Grants, triggers and constraints that stand between the source and an equal target. */
@Timeout(120)
class ObstaclesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aTableWhoseTriggerSwallowsAChangeFails(Product product) throws IOException {
    try (Databases both = new Databases(folder, Product.SQLITE, product)) {
      both.shop.execute(
          "create table t (id int primary key, v int)",
          "create table u (id int primary key, v int)",
          "create table keyless (v int)",
          "insert into t values (1, 1)",
          "insert into u values (1, 1)");
      both.replicate();
      both.copy.execute(
          switch (product) {
            case SQLITE ->
                new String[] {
                  "create trigger a before update on t begin select raise(ignore); end",
                  "create trigger b before delete on u begin select raise(ignore); end",
                  "create trigger c before insert on keyless begin select raise(ignore); end"
                };
            case POSTGRESQL ->
                new String[] {
                  "create function f() returns trigger language plpgsql as 'begin return null; end'",
                  "create trigger a before update on t for each row execute function f()",
                  "create rule b as on delete to u do instead nothing",
                  "create trigger c before insert on keyless for each row execute function f()"
                };
            case MARIADB ->
                new String[] {
                  "create trigger a before update on t for each row set new.v = old.v",
                  "create trigger b before insert on u for each row set new.id = 9",
                  "create trigger c before insert on keyless for each row set new.v = 0"
                };
          });
      both.shop.execute(
          "update t set v = 2", "update u set id = 2", "insert into keyless values (1)");
      assertThat(both.failure("tables: '*'")).contains("3 of 3", "a trigger");
      assertThat(both.copy.query("select id from u")).containsExactly("1");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL, cascade",
    "POSTGRESQL, no action",
    "MARIADB, cascade",
    "MARIADB, no action",
    "SQLITE, cascade"
  })
  void aUniqueValueThatIsReferredToPassesToAnotherRow(Product product, String onDelete)
      throws IOException {
    String job = "tables: {'*': {cursor: id}}";
    String[] all = {
      "select * from code order by id", "select * from ref order by id", "select * from leaf"
    };
    try (Databases both = new Databases(folder, Product.SQLITE, product)) {
      String refers = ", foreign key (%s) references %s on delete " + onDelete;
      String code = "create table code (id int primary key, c int%s)";
      String ref = "create table ref (id int primary key, c int%s)";
      String leaf = "create table leaf (id int primary key, r int%s)";
      both.shop.execute(
          code.formatted(""),
          ref.formatted(""),
          leaf.formatted(""),
          "insert into code values (1, 10), (2, 20)",
          "insert into ref values (1, 10), (2, 20)",
          "insert into leaf values (1, 1)");
      both.copy.execute(
          code.replace(" int", " bigint").formatted(" unique"),
          ref.replace(" int", " bigint").formatted(refers.formatted("c", "code (c)")),
          leaf.replace(" int", " bigint").formatted(refers.formatted("r", "ref (id)")));
      both.replicate(job);
      both.shop.execute("update code set id = 3 where id = 1");
      assertThat(both.replicate(job))
          .contains(
              "\"code\": 2 rows read, 1 inserted, 0 updated, 1 deleted",
              "\"ref\": 2 rows read, 0 inserted, 0 updated, 0 deleted");
      both.assertEqual(all);
      both.shop.execute("update code set c = 30 - c");
      assertThat(both.replicate()).contains("0 inserted, 2 updated, 0 deleted");
      both.assertEqual(all);

      both.shop.execute("update code set id = 4 where c = 10");
      assertThat(both.failure("tables: [code, ref]")).containsPattern("(?i)duplicate|unique");
      assertThat(both.copy.query("select * from leaf")).hasSize(1);
    }
  }

  @Test
  void aTriggerThatSpoilsAnUnchangedRowOfAnotherTableIsNoticed() throws IOException {
    try (Databases both = new Databases(folder, Product.SQLITE, Product.POSTGRESQL)) {
      both.shop.execute(
          "create table t (id int primary key, v int)",
          "create table child (id int primary key, t int)",
          "insert into t values (1, 1)");
      both.replicate();
      both.copy.execute(
          "alter table child add foreign key (t) references t",
          "create function f() returns trigger language plpgsql as 'begin update t set v = 9; return new; end'",
          "create trigger a before insert on child for each row execute function f()");
      both.shop.execute("insert into child values (1, 1)");
      assertThat(both.failure("tables: '*'")).contains("\"t\"", "a trigger");
    }
  }

  @Test
  void tablesThatPostgresDeniesTheUserFailByName() throws IOException {
    try (Databases both = new Databases(folder, Product.POSTGRESQL, Product.POSTGRESQL)) {
      String user = "u" + UUID.randomUUID().toString().substring(0, 8);
      both.shop.execute(
          "create table denied (id int)",
          "create table granted as select 1 id",
          "create schema shut",
          "create table shut.inside (id int)",
          "create user " + user + " password 'swordfish'");
      try {
        both.shop.execute("grant select on granted, shut.inside to " + user);
        readAs(user, both);
        assertThat(both.failure("tables: '*.*'"))
            .contains(
                "2 of 3 tables could not be copied: \"denied\", \"shut.inside\"",
                "permission denied for table denied",
                "permission denied for schema shut");
        both.assertEqual("table granted");
      } finally {
        both.shop.execute("drop owned by " + user, "drop user " + user);
      }
    }
  }

  private void readAs(String user, Databases both) throws IOException {
    Files.writeString(
        folder.resolve("connections.yaml"),
        "shop: {url: '%s', user: %s, password: swordfish}\ncopy: {%s}"
            .formatted(both.shop.url(), user, both.copy.settings()));
  }

  @Test
  void tablesThatMariaDbMayHideAreSpokenOf() throws IOException {
    try (Databases both = new Databases(folder, Product.MARIADB, Product.SQLITE)) {
      String user = "u" + UUID.randomUUID().toString().substring(0, 8);
      String account = user + "@'127.0.0.1'";
      both.shop.execute(
          "create table granted (id int)",
          "create table denied (id int)",
          "create user " + account + " identified by 'swordfish'");
      try {
        assertThat(both.replicate()).contains("matched 2 tables").doesNotContain("hides");
        both.shop.execute("grant select on granted to " + account);
        readAs(user, both);
        assertThat(both.replicate()).contains("matched 1 table of", "MariaDB hides");
        assertThat(both.refusal("tables: ['*', denied]")).contains("\"denied\"", "MariaDB hides");
      } finally {
        both.shop.execute("drop user " + account);
      }
    }
  }

  @Test
  void columnsThatMariaDbHidesFromTheUserMustBeExcluded() throws IOException {
    try (Databases both = new Databases(folder, Product.MARIADB, Product.SQLITE)) {
      String user = "u" + UUID.randomUUID().toString().substring(0, 8);
      String account = user + "@'127.0.0.1'";
      both.shop.execute(
          "create table t (id int primary key, v int, w int)",
          "create table gaps (a int, b int, c int, v int, primary key (a, b))",
          "insert into t values (1, 2, 3)",
          "create user " + account + " identified by 'swordfish'");
      try {
        both.shop.execute(
            "grant select (id, v) on t to " + account, "grant select (a, v) on gaps to " + account);
        readAs(user, both);
        assertThat(both.failure("tables: {t: {exclude: v}, gaps: {exclude: b}}"))
            .contains("2 of 2", "sees only \"id\", \"v\"");
        both.replicate("tables: {t: {exclude: w}, gaps: {exclude: [b, c]}}");
        assertThat(both.copy.query("select * from t")).containsExactly("1|2");
      } finally {
        both.shop.execute("drop user " + account);
      }
    }
  }

  @Test
  void aPatternLeavesOutATableWithoutColumns() throws IOException {
    try (Databases both = new Databases(folder, Product.POSTGRESQL, Product.SQLITE)) {
      both.shop.execute("create table bare ()", "create table t (id int)");
      assertThat(both.replicate()).contains("no column to copy: \"bare\"", "\"t\": 0 rows read");
      assertThat(both.failure("tables: ['*', bare]")).contains("1 of 2", "no column");
    }
  }

  @Test
  void aFailureAfterMariaDbHasCommittedTheRowsSaysSo() throws IOException {
    try (Databases both = new Databases(folder, Product.SQLITE, Product.MARIADB)) {
      both.shop.execute("create table t (id int primary key)", "insert into t values (1)");
      both.copy.execute(
          "create table p (id int primary key)",
          "create table t (id bigint primary key, p int, foreign key (p) references p (id))");
      assertThat(both.failure("tables: t, removed-columns: drop"))
          .contains("its new rows are committed", "foreign key");
      both.assertEqual("select id from t");
    }
  }
}
