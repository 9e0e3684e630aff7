package dev.millrace.libraries.databases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.settings.Code;
import dev.millrace.libraries.databases.query.SqlStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sqlite.JDBC;

class SqliteTimesTest {
  private final Random random = new Random(1);

  private static Connection connect() throws SQLException {
    Connection connection = new JDBC().connect("jdbc:sqlite::memory:", new Properties());
    new Sqlite().configure(connection);
    Sql.execute(connection, "create table t (id integer, at timestamp)");
    Sql.execute(connection, "create index by_time on t (at, id)");
    return connection;
  }

  private static List<String> run(Connection connection, String sql, String time, int column)
      throws SQLException {
    SqlStatement query =
        SqlStatement.parse(
                new Code(sql, sql, Map.of("AT", time)), Dialect.Kind.SQLITE, Set.of("id"))
            .get(0);
    try (PreparedStatement statement = query.prepare(connection)) {
      return Sql.list(statement.executeQuery(), row -> row.getString(column));
    }
  }

  private Instant time() {
    return Instant.parse("2024-03-08T00:00:00Z")
        .plusSeconds(random.nextInt(16) * 8L * 3600)
        .plusNanos(List.of(0, 1, 500_000_000).get(random.nextInt(3)));
  }

  private String spell(Instant time) {
    int hours = random.nextBoolean() ? 0 : random.nextInt(37) - 18;
    int nanos = time.get(ChronoField.NANO_OF_SECOND);
    int least = nanos == 0 ? 0 : nanos == 1 ? 9 : 1;
    int digits = least + random.nextInt(10 - least);
    String pattern =
        (random.nextBoolean() ? "uuuu-MM-dd HH:mm:ss" : "uuuu-MM-dd'T'HH:mm:ss")
            + (digits == 0 ? "" : "." + "S".repeat(digits))
            + List.of("XXX", "xxx", "x", "").get(random.nextInt(hours == 0 ? 4 : 3));
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
        .format(time.atOffset(ZoneOffset.ofHours(hours)));
  }

  @Test
  void aParameterComparesAsATimeInEverySpelling() throws SQLException {
    Map<String, IntPredicate> conditions =
        Map.ofEntries(
            Map.entry("at > :AT", sign -> sign > 0),
            Map.entry("t.\"at\" <= :AT", sign -> sign <= 0),
            Map.entry("at = :AT", sign -> sign == 0),
            Map.entry("at <> :AT", sign -> sign != 0),
            Map.entry(":AT > t.at or :AT = at", sign -> sign <= 0),
            Map.entry("not at >= :AT", sign -> sign < 0),
            Map.entry("not (:AT <= at)", sign -> sign < 0),
            Map.entry("at between :AT and :AT", sign -> sign == 0),
            Map.entry("at not between :AT and :AT", sign -> sign != 0),
            Map.entry("at in ('x', :AT)", sign -> sign == 0),
            Map.entry("at not in (:AT, 'x')", sign -> sign != 0),
            Map.entry("trim(at) > coalesce(:AT, '')", sign -> sign > 0));
    try (Connection connection = connect()) {
      List<Instant> times = new ArrayList<>();
      for (int id = 0; id < 300; id++) {
        times.add(time());
        Sql.execute(
            connection, "insert into t values (%s, '%s')".formatted(id, spell(times.get(id))));
      }
      for (int round = 0; round < 40; round++) {
        Instant time = time();
        String text = spell(time);
        for (Map.Entry<String, IntPredicate> condition : conditions.entrySet()) {
          String sql = "select id from t where " + condition.getKey() + " order by id";
          assertThat(run(connection, sql, text, 1))
              .as("%s with %s", sql, text)
              .isEqualTo(
                  IntStream.range(0, times.size())
                      .filter(id -> condition.getValue().test(times.get(id).compareTo(time)))
                      .mapToObj(String::valueOf)
                      .toList());
        }
      }
    }
  }

  @Test
  void aComparisonWithAColumnStillSearchesItsIndex() throws SQLException {
    try (Connection connection = connect()) {
      for (Map.Entry<String, String> search :
          Map.of(
                  "at > :AT", "(at>?)",
                  ":AT > t.at", "(at<?)",
                  "at = :AT", "(at>? AND at<?)",
                  "at between :AT and :AT", "(at>? AND at<?)",
                  "at = date(:AT)", "(at=?)",
                  "at = :AT and id = :id", "(at=? AND id=?)")
              .entrySet()) {
        String sql = "explain query plan select id from t where " + search.getKey();
        assertThat(run(connection, sql, "2024-03-10T02:30:15", 4))
            .containsExactly("SEARCH t USING COVERING INDEX by_time " + search.getValue());
      }
    }
  }

  @Test
  void aParameterIsStoredAsItIsWrittenAndMayBeTheLastTimeOfAll() throws SQLException {
    try (Connection connection = connect()) {
      String time = "2024-03-10 02:30:15.500";
      assertThat(run(connection, "insert into t values (1, :AT) returning at", time, 1))
          .containsExactly(time);
      assertThat(
              run(
                  connection,
                  "update t set at = :AT where at < :AT returning id",
                  "9999-12-31T23:59:59",
                  1))
          .containsExactly("1");
    }
  }
}
