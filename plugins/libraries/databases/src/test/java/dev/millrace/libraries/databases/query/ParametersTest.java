package dev.millrace.libraries.databases.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.settings.Code;
import dev.millrace.fixtures.Product;
import dev.millrace.fixtures.TestDatabase;
import dev.millrace.libraries.databases.Dialect;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParametersTest {
  private static final Map<String, String> PARAMETERS =
      Map.of(
          "ID",
          "2",
          "N",
          "1",
          "DAY",
          "2024-02-01",
          "CODE",
          "007",
          "SEVEN",
          "7",
          "PRICE",
          "9.50",
          "YEAR",
          "2024",
          "QUOTE",
          "x' or '1'='1");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void textIsTakenAsWhatTheStatementNeeds(Product product) throws SQLException {
    try (TestDatabase database = items(product)) {
      assertThat(ids(database, "where id = :ID")).containsExactly(2);
      assertThat(ids(database, "where id in (:ID, :N) order by id")).containsExactly(1, 2);
      assertThat(ids(database, "where day >= :DAY order by id")).containsExactly(2, 10);
      assertThat(ids(database, "order by id limit :N offset :ID")).containsExactly(10);
      assertThat(ids(database, "where code = :CODE")).containsExactly(1);
      assertThat(ids(database, "where code = :SEVEN")).containsExactly(2);
      assertThat(ids(database, "where code = :QUOTE")).isEmpty();
      assertThat(ids(database, "where price = :PRICE")).containsExactly(1);
      assertThat(ids(database, "where price * 1 > :PRICE")).containsExactly(10);
      assertThat(ids(database, "where id + 0 between :N and :ID order by id"))
          .containsExactly(1, 2);
      assertThat(ids(database, "group by id having sum(id) > :ID")).containsExactly(10);
      assertThat(ids(database, "group by id having :ID < sum(id)")).containsExactly(10);
      assertThat(ids(database, "where (:ID is null or id = :ID)")).containsExactly(2);
      assertThat(ids(database, "where code like concat('0', '%', :SEVEN)")).containsExactly(1);
    }
  }

  @Test
  void sqliteComparesANumberWithComputedText() throws SQLException {
    try (TestDatabase database = items(Product.SQLITE)) {
      assertThat(ids(database, "where strftime('%Y', day) = :YEAR")).containsExactly(1, 2);
    }
  }

  private TestDatabase items(Product product) {
    return product
        .create(folder)
        .execute(
            "create table items (id integer, code text, day date, price decimal(6, 2))",
            "insert into items values (1, '007', '2024-01-31', 9.5), (2, '7', '2024-02-01', 2),"
                + " (10, 'x', '2025-01-01', 10)");
  }

  private static List<Integer> ids(TestDatabase database, String clauses) throws SQLException {
    String product = database.url().split(":", -1)[1];
    String sql = "select id from items " + clauses;
    SqlStatement query =
        SqlStatement.parse(
                new Code(sql, sql, PARAMETERS),
                Dialect.Kind.valueOf(product.toUpperCase(Locale.ROOT)),
                Set.of())
            .get(0);
    try (Connection connection = database.connect();
        PreparedStatement statement = connection.prepareStatement(query.text())) {
      query.bindParameters(statement);
      List<Integer> ids = new ArrayList<>();
      try (ResultSet results = statement.executeQuery()) {
        while (results.next()) {
          ids.add(results.getInt(1));
        }
      }
      return ids;
    }
  }
}
