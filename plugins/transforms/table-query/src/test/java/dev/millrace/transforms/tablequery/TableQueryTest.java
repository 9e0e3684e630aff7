package dev.millrace.transforms.tablequery;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Rows;
import dev.millrace.testkit.Trial;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TableQueryTest {
  @TempDir Path folder;

  private Trial trial() {
    return new Trial(folder).given("in", Rows.of("n: integer").row(300).row(0).row(2));
  }

  private static String query(TestDatabase database, String sql) {
    return "q: {type: table-query, from: in, with: {%s, unmatched: drop, sql: \"%s\"}}"
        .formatted(database.settings(), sql);
  }

  @ParameterizedTest
  @EnumSource
  void aResultLargerThanABatchKeepsItsOrder(Product product) {
    try (TestDatabase database = product.create(folder)) {
      database.execute(
          "create table t (id bigint, pad text)",
          LongStream.rangeClosed(1, 300)
              .mapToObj(id -> "(" + id + ", null)")
              .collect(joining(", ", "insert into t values ", "")),
          "update t set pad = '" + "x".repeat(10_000) + "'");
      assertThat(
              trial()
                  .run(query(database, "select id, pad from t where id <= :n order by id"), "q")
                  .rows("q")
                  .column("id"))
          .isEqualTo(
              LongStream.concat(LongStream.rangeClosed(1, 300), LongStream.of(1, 2))
                  .boxed()
                  .toList());
    }
  }

  @Test
  void aRowThatTheDatabaseRefusesGoesToErrorsAndTheRestGoOn() {
    try (TestDatabase database = Product.POSTGRESQL.create(folder)) {
      Outcome outcome = trial().run(query(database, "select 600 / :n as part"), "q", "q.errors");
      assertThat(outcome.rows("q").column("part")).containsExactly(2L, 300L);
      assertThat(outcome.rows("q.errors").column("n")).containsExactly(0L);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "POSTGRESQL, select 600 / (50 - :n) as part",
    "SQLITE, 'select id from t where json(iif(:n < 50, 1, ''bad''))'"
  })
  void aRowThatIsRefusedBeyondALimitLeavesTheTransactionWhole(Product product, String sql) {
    Rows rows = Rows.of("n: integer");
    for (int n = 0; n < 60; n++) {
      rows = rows.row(n);
    }
    try (TestDatabase database = product.create(folder)) {
      database.execute("create table t (id bigint)", "insert into t values (1)");
      Trial trial = new Trial(folder).given("in", rows);
      IntFunction<String> pipeline =
          most ->
              """
          %s
          few: {type: limit, from: q, with: {rows: %d}}
          load: {type: table-output, from: few, with: {%s, table: few, create: true}}
          """
                  .formatted(query(database, sql), most, database.settings());

      assertThat(trial.run(pipeline.apply(50), "load").rows("load").column("n")).hasSize(50);
      assertThat(trial.run(pipeline.apply(51)).failure()).startsWith("q failed: ");
    }
  }

  @Test
  void aStatementThatWritesIsRefused() {
    TestDatabase database = Product.SQLITE.create(folder).execute("create table t (id bigint)");
    assertThat(trial().refusal(query(database, "delete from t returning id")))
        .contains("only reads");
    assertThat(trial().refusal(query(database, "select id as n from t")))
        .contains("already a field");
  }
}
