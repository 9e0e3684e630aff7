package dev.millrace.transforms.tableoutput;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.testkit.Rows;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ChoicesTest extends LoadTest {
  @ParameterizedTest
  @EnumSource
  void anInsertOnlyColumnKeepsTheValueOfItsKeysFirstRow(Product product) {
    open(product, "create table t (id bigint unique, name text, origin text)");
    Rows rows = items(100).row(7, "again").row(null, "");
    load(
            rows,
            "table: t, mode: upsert, keys: id, columns: {id: id, name: name, origin: name}, insert-only: origin, add-null-keys: true, empty-as-null: true")
        .succeeded();
    assertThat(database.query("select * from t where id = 7 or id is null"))
        .containsExactlyInAnyOrder("7|again|n7", "null|null|null");
  }

  @ParameterizedTest
  @EnumSource
  void onlyIfRowsSparesTheTableWhenNoneComes(Product product) {
    open(product, "create table t (id bigint, name text)", "insert into t values (9, 'old')");
    load(items(), "table: t, mode: replace, only-if-rows: true").succeeded();
    assertThat(database.query("select * from t")).containsExactly("9|old");
    load(items(1), "table: t, mode: replace, only-if-rows: true").succeeded();
    assertThat(database.query("select * from t")).containsExactly("0|n0");
  }

  @ParameterizedTest
  @EnumSource
  void aTableIsChangedOnlyWhereThatCanBeTakenBack(Product product) {
    open(product, "create table t (id bigint, other bigint)", "insert into t values (9, 9)");
    if (product == Product.MARIADB) {
      assertThat(trial(items(1)).refusal(output("load", "in", "table: t, mode: recreate")))
          .contains("could not take it back");
      return;
    }
    assertThat(load(items(1).row(0, "twice"), "table: t, mode: recreate, keys: id").failure())
        .contains("refuses");
    load(items(1), "table: t, add-columns: true").succeeded();
    assertThat(database.query("select * from t order by id"))
        .containsExactly("0|null|n0", "9|9|null");
    load(items(1), "table: t, mode: recreate").succeeded();
    assertThat(database.query("select * from t")).containsExactly("0|n0");
  }
}
