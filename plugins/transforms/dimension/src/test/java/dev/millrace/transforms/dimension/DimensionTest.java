package dev.millrace.transforms.dimension;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DimensionTest {
  private static final String TABLE =
      "create table d (id %s, code varchar(5), city varchar(9) check (city <> 'Nowhere'), phone varchar(9), price decimal(5, 2), valid_from date, valid_to date, n int, newest char(1))";

  @TempDir Path folder;

  private static Rows rows(String... lines) {
    Rows rows = Rows.of("code: text, city: text, phone: text, price: number, day: date");
    for (String line : lines) {
      String[] values = line.split(" ", -1);
      rows.row(
          values[0].isEmpty() ? null : values[0],
          values[1],
          values[2],
          Double.valueOf(values[3]),
          LocalDate.of(2024, 1, Integer.parseInt(values[4])));
    }
    return rows;
  }

  private Outcome load(TestDatabase database, String more, Rows rows, String... outputs) {
    return new Trial(folder)
        .given("in", rows)
        .run(
            "d: {type: dimension, from: in, with: {%s, table: d, keys: {code: code}, history: {city: city}, overwrite: {phone: phone}, overwrite-all: {price: price}, at: day, version: n, current: newest, round: true%s}}"
                .formatted(database.settings(), more),
            outputs);
  }

  @ParameterizedTest
  @EnumSource
  void eachKindOfColumnChangesItsOwnVersionsAndALateRowSplitsOne(Product product) {
    try (TestDatabase database = product.create(folder).execute(TABLE.formatted("bigint"))) {
      Rows rows = rows("a Oslo 1 1 1", "a Oslo 2 1 2", "a Rome 3 2.25 9", "a Bern 4 2.25 5");
      assertThat(load(database, ", beginning: 1900-01-01", rows, "d").rows("d").column("id"))
          .containsExactly(1L, 1L, 2L, 3L);
      assertThat(database.query("select * from d order by valid_from"))
          .containsExactly(
              "1|a|Oslo|2|2.25|1900-01-01|2024-01-05|1|N",
              "3|a|Bern|4|2.25|2024-01-05|2024-01-09|3|N",
              "2|a|Rome|3|2.25|2024-01-09|null|2|Y");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRefusedRowEndsNoVersionAndAFailedRunLeavesNothing(Product product) {
    String id =
        switch (product) {
          case SQLITE -> "integer primary key";
          case POSTGRESQL -> "bigserial";
          case MARIADB -> "bigint auto_increment primary key";
        };
    try (TestDatabase database = product.create(folder).execute(TABLE.formatted(id))) {
      Rows rows = rows("a Oslo 1 1 1", "a Nowhere 1 1 2", " Oslo 1 1 3");
      String ids = ", id: {column: id, from: database, unknown: 0}";
      assertThat(load(database, ids, rows).failure()).contains("refuses the row with code = \"a\"");
      assertThat(database.query("select * from d")).isEmpty();
      Outcome outcome = load(database, ids, rows, "d", "d.errors");
      assertThat(outcome.rows("d.errors").column("code")).containsExactly("a", null);
      assertThat(database.query("select id, city, valid_to from d order by id"))
          .containsExactly("0|null|null", outcome.rows("d").column("id").get(0) + "|Oslo|null");
    }
  }
}
