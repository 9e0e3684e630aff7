package dev.millrace.transforms.tableoutput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.Report;
import dev.millrace.fixtures.Product;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a load reports is what its table took. */
class OutcomesTest extends LoadTest {
  private static final String ITEMS = "create table t (id bigint primary key, name varchar(9))";
  private static final String UPSERT = "table: t, keys: id, mode: upsert";

  private static void check(Outcome outcome, long written, Map<String, Long> counts) {
    Report report = outcome.succeeded().report();
    assertThat(report.transform("load").counts()).isEqualTo(counts);
    assertThat(report.transform("load").written()).isEqualTo(written);
    assertThat(rows(report, Dataset.Direction.WRITTEN)).isEqualTo(written);
    assertThat(report.datasets()).extracting(Dataset::counts).containsExactly(counts);
  }

  @ParameterizedTest
  @EnumSource
  void refusedRowsAreNotWritten(Product product) {
    open(product, ITEMS);
    Rows rows = items().row(1, "a").row(1, "again").row(2, "far too long");
    Map<String, Long> counts = Map.of("rows inserted", 1L, "rows refused", 2L);
    if (product == Product.SQLITE) {
      rows = items().row(1, "a").row(1, "again").row(1, "thrice");
    }

    check(trial(rows).run(output("load", "in", "table: t"), "load.errors"), 1, counts);
    database.execute("delete from t");
    check(load(rows, "table: t, skip-refused: true"), 1, counts);
  }

  @ParameterizedTest
  @EnumSource
  void rowsThatAreSentAgainAfterARefusalCountOnce(Product product) {
    open(product, ITEMS, "insert into t values (70, 'old'), (71, 'old')");

    check(
        load(items(200), "table: t, skip-refused: true"),
        198,
        Map.of("rows inserted", 198L, "rows refused", 2L));
  }

  @ParameterizedTest
  @EnumSource
  void replaceCountsTheRowsThatItRemoves(Product product) {
    open(product, ITEMS);

    check(load(items(50), "table: t, mode: replace"), 50, Map.of("rows inserted", 50L));
    check(
        load(items(3), "table: t, mode: replace"),
        3,
        Map.of("rows inserted", 3L, "rows deleted", 50L));
    check(
        load(items(2), "table: t, mode: replace, only-if-rows: true"),
        2,
        Map.of("rows inserted", 2L, "rows deleted", 3L));
    check(load(items(0), "table: t, mode: replace"), 0, Map.of("rows deleted", 2L));
  }

  @ParameterizedTest
  @EnumSource
  void anUpsertTellsNewRowsFromOldOnesWhetherOrNotTheyChange(Product product) {
    open(product);
    for (String unique : new String[] {"", " primary key"}) {
      for (int old : new int[] {4, 400}) {
        database.execute(
            "drop table if exists t", "create table t (id bigint" + unique + ", name text)");
        check(load(items(old), UPSERT), old, Map.of("rows inserted", (long) old));

        Rows rows = items(2 * old).row(0, "changed").row(-1, "new").row(-1, "repeated");
        check(
            load(rows, UPSERT),
            2 * old + 3,
            Map.of("rows inserted", old + 1L, "rows updated", old + 2L));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void anUpsertOfKeysAloneIsCountedToo(Product product) {
    open(product, ITEMS, "insert into t values (1, 'old')");

    check(
        load(items(40), UPSERT + ", columns: {id: id}"),
        40,
        Map.of("rows inserted", 39L, "rows updated", 1L));
    assertThat(database.query("select name from t where id = 1")).containsExactly("old");
  }

  @Test
  void countingLeavesTheValuesOfAMariaUpsertAsTheyAre() {
    open(Product.MARIADB);
    Map.of(
            "enum('2', '1')", "1",
            "set('a', 'b')", "a,b",
            "json", "{\"a\": 1}",
            "float", "0.5",
            "decimal(30, 10)", "12345678901234567890.0000000001",
            "datetime(6)", "2024-03-31T02:30:00.000001",
            "bit(8)", "65",
            "varchar(5) character set latin1", "é ")
        .forEach(
            (type, value) -> {
              database.execute(
                  "drop table if exists t",
                  "create table t (id bigint primary key, name " + type + ")",
                  "insert into t values (1, null)");
              check(
                  load(items().row(1, value).row(2, value), UPSERT),
                  2,
                  Map.of("rows inserted", 1L, "rows updated", 1L));
              assertThat(database.query("select count(name), count(distinct binary name) from t"))
                  .as(type)
                  .containsExactly("2|1");
            });
  }

  @ParameterizedTest
  @EnumSource
  void updateAndDeleteCountEveryRowOfAKey(Product product) {
    open(product, "create table t (id bigint, name text)");
    for (long keys : new long[] {3, 300}) {
      load(items((int) keys).row(0, "twin"), "table: t").succeeded();
      Rows rows = items((int) keys + 2);

      check(
          load(rows, "table: t, keys: id, mode: update"),
          keys + 1,
          Map.of("rows updated", keys + 1, "rows that matched nothing", 2L));
      check(
          load(rows, "table: t, keys: id, mode: delete"),
          keys + 1,
          Map.of("rows deleted", keys + 1, "rows that matched nothing", 2L));
    }
  }

  @Test
  void aRowThatTheTablePassesOverIsNotWritten() {
    open(Product.SQLITE, "create table t (id bigint unique on conflict ignore, name text)");

    check(
        load(items().row(1, "a").row(1, "b").row(1, "c"), "table: t"),
        1,
        Map.of("rows inserted", 1L, "rows that changed nothing", 2L));
  }

  @ParameterizedTest
  @EnumSource
  void aFailedRunClaimsNoRows(Product product) {
    open(product, ITEMS, "insert into t values (-1, 'old')");

    Outcome outcome =
        trial(items(100).row(5, "again"))
            .batchRows(10)
            .run(output("load", "in", "table: t, mode: replace"));

    assertThat(outcome.failure()).contains("refuses the row");
    assertThat(outcome.report().transform("load").written()).isZero();
    assertThat(outcome.report().transform("load").counts()).isEqualTo(Map.of("rows refused", 1L));
    assertThat(outcome.report().datasets()).isEmpty();
    assertThat(outcome.report().rejects().get(0).rows().get(0)).startsWith("5", "again");
  }

  @ParameterizedTest
  @EnumSource
  void refusalsThatDifferOnlyInTheirValuesHaveOneCause(Product product) {
    open(
        product,
        "create table t (id bigint primary key, name varchar(9) not null, check (name not like 'x%'))");
    Rows rows = items(12);
    rows.row(1, "a").row(11, "it's (b").row(20, null).row(21, null).row(22, "x1").row(23, "xy z");

    Outcome outcome = trial(rows).run(output("load", "in", "table: t"), "load.errors");

    assertThat(outcome.report().rejects().get(0).causes())
        .hasSize(3)
        .allMatch(cause -> cause.count() == 2);
  }

  private static long rows(Report report, Dataset.Direction direction) {
    return report.datasets().stream()
        .filter(dataset -> dataset.direction() == direction)
        .mapToLong(dataset -> dataset.rows().orElse(0))
        .sum();
  }
}
