package dev.millrace.transforms.tableoutput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.run.Failure;
import dev.millrace.fixtures.PrivateServer;
import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.libraries.databases.Sql;
import dev.millrace.testkit.Outcome;
import java.sql.Connection;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AllOrNothingTest extends LoadTest {
  /** Runs a step when the row at a position comes by. */
  public record Tripwire(long position, Callable<?> step) implements Transform<Tripwire.Settings> {
    public record Settings() {}

    @Override
    public Plan plan(Settings settings, Planning planning) {
      planning.input();
      return Plan.eachBatch(
          context ->
              batch -> {
                if (batch.position(0) <= position && position <= batch.position(batch.size() - 1)) {
                  step.call();
                }
                context.emit(batch);
              });
    }
  }

  @ParameterizedTest
  @EnumSource
  void aFailedRunLeavesNoNewTable(Product product) {
    open(product, "create table kept (id int)");
    assertThat(load(items(9).row(1, "again"), "table: t, create: true, keys: id").failure())
        .contains("id = \"1\"");
    assertThat(trial(items()).refusal(output("load", "in", "table: t"))).contains("no table");
  }

  @Test
  void neitherPlanningNorAFailedRunLeavesAFile() {
    String load =
        "load: {type: table-output, from: in, with: {url: new/deep/a.db, table: t, create: true, keys: id}}";
    trial(items()).plan(load);
    assertThat(trial(items(9).row(1, "again")).run(load).failure()).contains("UNIQUE");
    assertThat(folder).isEmptyDirectory();
    trial(items(9)).run(load).succeeded();
    assertThat(folder.resolve("new/deep").toFile().list()).containsExactly("a.db");
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "POSTGRESQL"})
  void aDeferredConstraintFailsBeforeAnotherDatabaseCommits(Product product) {
    open(
        product,
        "create table parent (id bigint primary key)",
        "create table t (id bigint references parent (id) deferrable initially deferred, name text)");
    String first =
        "first: {type: table-output, from: in, with: {url: other.db, table: t, create: true}}\n";
    assertThat(trial(items(3)).run(first + output("load", "first", "table: t")).failure())
        .containsIgnoringCase("foreign key");
    assertThat(folder.resolve("other.db")).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource
  void twoSpellingsOfADatabaseShareOneTransaction(Product product) {
    open(product, "create table t (id bigint primary key, name text)");
    String upsert = "table: t, mode: upsert, keys: id";
    String second = output("b", "a", upsert);
    String respelt = second.replace("127.0.0.1", "localhost").replace(folder + "/", "./");
    assertThat(respelt).isNotEqualTo(second);
    trial(items(100)).batchRows(8).run(output("a", "in", upsert) + respelt).succeeded();
    assertThat(database.query("select count(*) from t")).containsExactly("100");
  }

  @Test
  void oneMariaTableCannotBeWrittenThroughTwoDatabases() {
    open(Product.MARIADB, "create table t (id bigint, name text)");
    String name = database.query("select database()").get(0);
    try (TestDatabase other = Product.MARIADB.create(folder)) {
      String second =
          "b: {type: table-output, from: a, with: {%s, table: %s.t}}"
              .formatted(other.settings(), name);
      assertThat(trial(items()).refusal(output("a", "in", "table: t") + second))
          .contains("the same connection");
    }
  }

  @Test
  void aTableWithoutTransactionsIsRefused() {
    open(Product.MARIADB, "create table t (id bigint, name text) engine Aria");
    assertThat(trial(items()).refusal(output("load", "in", "table: t"))).contains("Aria", "InnoDB");
  }

  @ParameterizedTest
  @EnumSource
  @Timeout(20)
  void aFailureElsewhereEndsAWaitForAnotherProgramsLock(Product product) throws Exception {
    open(product, "create table t (id bigint primary key, name text)");
    try (Connection other = database.connect()) {
      other.setAutoCommit(false);
      Sql.execute(other, "insert into t values (0, 'held')");
      Tripwire failing =
          new Tripwire(
              0,
              () -> {
                while (product != Product.SQLITE && !isWaiting(product)) {
                  Thread.onSpinWait();
                }
                throw new Failure("elsewhere");
              });
      Outcome outcome =
          trial(items(1))
              .given("more", items(1))
              .type("trip", failing)
              .run(output("load", "in", "table: t") + "trip: {type: trip, from: more}");
      assertThat(outcome.failure()).contains("elsewhere");
    }
  }

  private boolean isWaiting(Product product) {
    String query =
        product == Product.POSTGRESQL
            ? "select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"
            : "select 1 from information_schema.processlist where db = database() and info like 'insert%'";
    return !database.query(query).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aServerKilledInMidLoadFailsTheRunAndNothingElseCommits(Product product) throws Exception {
    try (PrivateServer server = new PrivateServer(product)) {
      TestDatabase doomed = server.create().execute("create table t (id bigint, name text)");
      Tripwire killing =
          new Tripwire(
              1000,
              () -> {
                server.kill();
                return server;
              });
      Outcome outcome =
          trial(items(20_000))
              .batchRows(100)
              .type("trip", killing)
              .run(
                  """
                  load: {type: table-output, from: in, with: {%s, table: t}}
                  trip: {type: trip, from: load}
                  also: {type: table-output, from: trip, with: {url: also.db, table: t, create: true}}"""
                      .formatted(doomed.settings()));
      assertThat(outcome.failure()).contains("load", "jdbc:").doesNotContain(doomed.password());
      assertThat(folder).isEmptyDirectory();
    }
  }
}
