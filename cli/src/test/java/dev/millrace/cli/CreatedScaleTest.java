package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** MariaDB's columns have one scale, which a new table must get from its fields. */
class CreatedScaleTest {
  private static final String READ = "read: {type: table-input, with: {DB, table: prices}}\n";

  @TempDir Path folder;

  /** Returns the rows of the table that it makes of the transform "last", as they are read back. */
  private String stored(String transforms) {
    try (TestDatabase database = Product.MARIADB.create(folder)) {
      database.execute(
          "create table prices (n int, price decimal(10, 2), rate decimal(6, 3))",
          "insert into prices values (2, 12.50, 0.125)");
      for (String yaml :
          List.of(
              READ
                  + transforms
                  + "\nload: {type: table-output, from: last, with: {DB, table: t, create: true}}",
              "read: {type: table-input, with: {DB, table: t}}\n"
                  + "write: {type: csv-output, from: read, with: {file: t.csv, header: false}}")) {
        NightlyLoad load = new NightlyLoad(folder);
        String pipeline = "transforms:\n" + yaml.replace("DB", database.settings()).indent(2);
        assertThat(load.plan(pipeline).run().failure()).isEmpty();
      }
    }
    return contentOf(folder.resolve("t.csv").toFile()).strip();
  }

  @Test
  void sumsProductsAndCastsKeepTheirScale() {
    assertThat(
            stored(
                """
                last: {type: calculate, from: read, with: {fields: {a: n * price, b: a + rate * n, c: "cast(rate * 4.0 as decimal(5, 2))", d: price / 16}}}"""))
        .isEqualTo("2,12.50,0.125,25.00,25.250,0.50,0.78125");
  }

  @Test
  void aColumnThatIsFedTwoScalesHoldsBoth() {
    assertThat(
            stored(
                """
                more: {type: table-input, with: {DB, sql: "select n, rate as price, rate from prices"}}
                last: {type: sort, from: [read, more], with: {by: price}}"""))
        .isEqualTo("2,0.125,0.125\n2,12.5,0.125");
  }
}
