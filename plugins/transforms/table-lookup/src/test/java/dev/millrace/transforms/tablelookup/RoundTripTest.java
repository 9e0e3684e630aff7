package dev.millrace.transforms.tablelookup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What table-output writes to a new table, table-input and table-lookup read back. */
class RoundTripTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void decimalsAndInstantsOfAnyYearComeBackAsTheyWere(Product product) {
    Rows rows =
        Rows.of("at: instant, price: decimal")
            .row("1815-12-10T08:00:00Z", "12.5")
            .row("2024-03-10T02:30:15.5Z", "0")
            .row("2100-01-01T00:00:00.000001Z", "1000");
    try (TestDatabase database = product.create(folder)) {
      String load =
          "load: {type: table-output, from: in, with: {%s, table: t, create: true, mode: upsert, keys: at}}";
      new Trial(folder).given("in", rows).run(load.formatted(database.settings())).succeeded();
      String look =
          "look: {type: table-lookup, from: in, with: {%s, table: t, keys: {at: at}, fields: {field: price, as: found}}}";

      assertThat(read(database, "select at, price from t x order by at").values())
          .isEqualTo(rows.values());
      assertThat(
              new Trial(folder)
                  .given("in", rows)
                  .run(look.formatted(database.settings()), "look")
                  .rows("look")
                  .column("found"))
          .isEqualTo(rows.column("price"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aQueryOfTotalsGoesIntoANewTableUnchanged(Product product) {
    try (TestDatabase database = product.create(folder)) {
      String wide = product == Product.SQLITE ? "decimal" : "decimal(65, 30)";
      database.execute(
          "create table t (n integer, price decimal(8, 2), wide " + wide + ")",
          "insert into t values (1, 12.5, 0.5), (2, 1, 0.5)");
      String totals =
          "select sum(n) as n, avg(n) as mean, sum(price) as price, sum(wide) / 3 as third from t";
      new Trial(folder)
          .run(
              """
              read: {type: table-input, with: {%1$s, sql: '%2$s'}}
              load: {type: table-output, from: read, with: {%1$s, table: totals, create: true}}
              """
                  .formatted(database.settings(), totals))
          .succeeded();

      assertThat(read(database, "select * from totals").values())
          .isEqualTo(read(database, totals).values());
    }
  }

  @Test
  void aMariaFloatIsReadWithAllItsDigits() {
    try (TestDatabase database = Product.MARIADB.create(folder)) {
      database.execute(
          "create table t (id integer, f float, u float unsigned)",
          "insert into t values (1, 0.1, null), (2, 0.1234567, 1234567)");
      String look =
          "look: {type: table-lookup, from: in, with: {%s, table: t, keys: {id: id}, fields: [f, u]}}";
      Trial trial = new Trial(folder).given("in", Rows.of("id: integer").row(1).row(2));
      Rows expected =
          Rows.of("id: integer, f: number, u: number")
              .row(1, 0.1, null)
              .row(2, 0.1234567, 1234567.0);

      assertThat(read(database, "select * from t order by id")).isEqualTo(expected);
      assertThat(trial.run(look.formatted(database.settings()), "look").rows("look"))
          .isEqualTo(expected);
    }
  }

  private Rows read(TestDatabase database, String query) {
    String read = "read: {type: table-input, with: {%s, sql: '%s'}}";
    return new Trial(folder).run(read.formatted(database.settings(), query), "read").rows("read");
  }
}
