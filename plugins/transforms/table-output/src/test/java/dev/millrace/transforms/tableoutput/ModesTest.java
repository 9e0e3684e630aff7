package dev.millrace.transforms.tableoutput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ModesTest extends LoadTest {
  private static final String ITEMS = "create table t (id bigint primary key, name varchar(9))";

  @ParameterizedTest
  @EnumSource
  void twoWritersReplaceATableOnce(Product product) {
    open(product, ITEMS, "insert into t values (-1, 'old')");
    String replace = "table: t, mode: replace";
    trial(items(500))
        .batchRows(16)
        .run(output("a", "in", replace) + output("b", "in", replace))
        .succeeded();
    assertThat(database.query("select count(*), min(id) from t")).containsExactly("500|0");
  }

  @ParameterizedTest
  @EnumSource
  void aChildIsEmptiedBeforeItsParentAndSeesTheParentsNewRows(Product product) {
    open(
        product,
        ITEMS,
        "create table child (id bigint, name text, foreign key (id) references t (id))",
        "insert into t values (-1, 'old')",
        "insert into child values (-1, 'old')");
    trial(items(100))
        .batchRows(8)
        .run(
            output("a", "in", "table: t, mode: replace")
                + output("b", "a", "table: child, mode: replace"))
        .succeeded();
    assertThat(database.query("select count(*), min(id) from child")).containsExactly("100|0");
  }

  @ParameterizedTest
  @EnumSource
  void everyModeGivesWhatRowsSentOneByOneWould(Product product) {
    open(product);
    Random random = new Random(5);
    for (String unique : List.of("", " primary key")) {
      database.execute(
          "drop table if exists t", "create table t (id bigint" + unique + ", name text)");
      Map<Integer, String> expected = new TreeMap<>();
      for (String mode : List.of("upsert", "update", "delete", "upsert", "delete", "update")) {
        for (int spread : List.of(40, 3000)) {
          Rows rows = items();
          long unmatched = 0;
          for (int i = 0; i < 200; i++) {
            int id = spread == 40 ? random.nextInt(spread) : 2 * i + random.nextInt(2);
            String name = "n" + random.nextInt();
            rows.row(id, name);
            if (mode.equals("upsert")) {
              expected.put(id, name);
            } else if ((mode.equals("update") ? expected.replace(id, name) : expected.remove(id))
                == null) {
              unmatched++;
            }
          }
          Outcome outcome = load(rows, "table: t, keys: id, mode: " + mode).succeeded();
          assertThat(
                  outcome
                      .report()
                      .transform("load")
                      .counts()
                      .getOrDefault("rows that matched nothing", 0L))
              .isEqualTo(unmatched);
          assertThat(database.query("select * from t order by id"))
              .isEqualTo(
                  expected.entrySet().stream().map(e -> e.getKey() + "|" + e.getValue()).toList());
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void anUpsertNeverChangesTheRowOfAnotherUniqueKey(Product product) {
    open(
        product,
        "create table t (id bigint primary key, name varchar(9) unique)",
        "insert into t values (1, 'a')");
    assertThat(load(items().row(2, "a"), "table: t, mode: upsert, keys: id").failure())
        .contains("name = \"a\"");
    assertThat(database.query("select * from t")).containsExactly("1|a");
  }

  @Test
  void aMariaUpsertOfWideRowsKeepsTheirOrderAndRefusesOnlyTheBadOne() {
    open(Product.MARIADB, "create table t (id bigint primary key, name longtext not null)");
    Rows rows = items();
    IntStream.range(0, 40).forEach(i -> rows.row(i % 3, i == 20 ? null : "x".repeat(50_000 + i)));
    Outcome outcome =
        trial(rows).run(output("load", "in", "table: t, mode: upsert, keys: id"), "load.errors");
    assertThat(outcome.rows("load.errors").column("id")).containsExactly(2L);
    assertThat(database.query("select id, length(name) from t order by id"))
        .containsExactly("0|50039", "1|50037", "2|50038");
  }

  @ParameterizedTest
  @EnumSource
  void anUpsertLeavesOtherColumnsAlone(Product product) {
    open(
        product,
        "create table t (id bigint primary key, name text, n int not null)",
        "insert into t values (1, 'a', 7)");
    load(items().row(1, "b"), "table: T, mode: upsert, keys: ID").succeeded();
    assertThat(database.query("select * from t")).containsExactly("1|b|7");
  }

  @ParameterizedTest
  @EnumSource
  void aNullKeyIsAnErrorInAnUpsertAndMatchesNothingInADelete(Product product) {
    open(product, "create table t (id bigint, name text)", "insert into t values (null, 'a')");
    Rows rows = items().row(null, "b");
    assertThat(load(rows, "table: t, mode: upsert, keys: id").failure()).contains("key id is null");
    load(rows, "table: t, mode: delete, keys: id").succeeded();
    assertThat(database.query("select * from t")).containsExactly("null|a");
  }

  @ParameterizedTest
  @EnumSource
  void theSameRowsAreRefusedWhateverTheBatchSize(Product product) {
    open(product, "create table t (id bigint primary key, name text not null, check (id <> 77))");
    Rows rows = items();
    IntStream.range(0, 300).forEach(i -> rows.row(i == 250 ? 3 : i, i > 279 ? null : "n"));
    List<Rows> errors = new ArrayList<>();
    for (int size : List.of(1, 7, 1000)) {
      Outcome outcome =
          trial(rows)
              .batchRows(size)
              .run(output("load", "in", "table: t, mode: replace"), "load", "load.errors");
      errors.add(outcome.rows("load.errors"));
      assertThat(outcome.rows("load").size()).isEqualTo(278);
      assertThat(database.query("select count(*) from t")).containsExactly("278");
    }
    assertThat(errors).containsOnly(errors.get(0));
    assertThat(errors.get(0).column("id")).startsWith(77L, 3L, 280L);
    assertThat(
            trial(rows)
                .batchRows(50)
                .run(output("load", "in", "table: t, mode: replace"))
                .failure())
        .contains("78", "id = \"77\"");
  }

  @Test
  void postgresViewsAndRulesAreWrittenWithoutCopy() {
    open(
        Product.POSTGRESQL,
        ITEMS,
        "create view v as select * from t",
        "create table ruled (id bigint, name text)",
        "create rule r as on insert to ruled do instead insert into t values (new.id + 100, new.name)");
    load(items(50), "table: public.v").succeeded();
    load(items(60), "table: v, mode: upsert, keys: id").succeeded();
    load(items(50), "table: ruled").succeeded();
    assertThat(database.query("select count(*) from t")).containsExactly("110");
  }

  @ParameterizedTest
  @EnumSource
  void mistakesAreRefusedWithTheNearestName(Product product) {
    open(product, "create table items (id bigint, title text)");
    assertThat(trial(items()).refusal(output("load", "in", "table: itms")))
        .contains("did you mean \"items\"", "create: true");
    assertThat(trial(items()).refusal(output("load", "in", "table: items, columns: {titel: name}")))
        .contains("did you mean \"title\"");
    assertThat(trial(items()).refusal(output("load", "in", "table: items, mode: upsert")))
        .contains("needs keys");
    load(items(1), "table: items, columns: {title: name}").succeeded();
    assertThat(database.query("select * from items")).containsExactly("null|n0");
  }
}
