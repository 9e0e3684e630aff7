package dev.millrace.transforms.dimension;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Sql;
import dev.millrace.libraries.databases.query.ResultRows;
import dev.millrace.libraries.databases.table.TableColumn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads and writes the table, during one turn with the session. */
final class Store {
  private final Layout layout;
  private final Connection connection;
  private final Context context;

  /** Known for this turn alone, since other transforms may add rows between turns. */
  private @Nullable Long highestId;

  Store(Layout layout, Connection connection, Context context) {
    this.layout = layout;
    this.connection = connection;
    this.context = context;
  }

  /** Returns the versions of the key that a row's values start with. */
  List<Version> versions(List<@Nullable Object> row) throws SQLException {
    List<Version> versions = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(layout.query)) {
      for (int key = 0; key < layout.settings.keys().size(); key++) {
        layout.dialect.bind(statement, key + 1, layout.filled.get(key).fit().type(), row.get(key));
      }
      statement.setFetchSize(16);
      ResultRows.read(
          statement,
          layout.dialect.kind(),
          layout.results,
          context,
          new ResultRows.Receiver() {
            @Override
            public void accept(Batch batch) {
              IntStream.range(0, batch.size())
                  .forEach(at -> versions.add(Version.of(batch.row(at))));
            }

            @Override
            public void reject(ResultRows.Misfit misfit) {
              throw new Failure("in the table " + layout.table.name() + ", " + misfit.cause());
            }
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return versions;
  }

  /** Returns a new id, or nothing if the database makes it. */
  Optional<Object> newId() throws SQLException {
    if (layout.idQuery != null) {
      try (PreparedStatement query = layout.idQuery.prepare(connection)) {
        return Optional.of(
            Sql.list(query.executeQuery(), row -> row.getLong(1)).stream()
                .findFirst()
                .orElseThrow(() -> new Failure("the query for a new id gives no row")));
      }
    }
    return switch (layout.settings.id().from()) {
      case DATABASE -> Optional.empty();
      case UUID -> Optional.of(UUID.randomUUID().toString());
      case NEXT -> {
        long highest =
            highestId != null
                ? highestId
                : Math.max(
                    0,
                    Sql.list(
                            connection,
                            "select max(" + layout.id.sql() + ") from " + layout.table.sql(),
                            row -> row.getLong(1))
                        .get(0));
        highestId = Math.incrementExact(highest);
        yield Optional.of(highestId);
      }
    };
  }

  boolean has(Object id) throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(
            "select 1 from " + layout.table.sql() + " where " + layout.id.sql() + " = ?")) {
      layout.dialect.bind(query, 1, layout.idType, id);
      return !Sql.list(query.executeQuery(), row -> true).isEmpty();
    }
  }

  void insert(Map<TableColumn, @Nullable Object> values) throws SQLException {
    execute(
        "insert into %s (%s) values (%s)"
            .formatted(
                layout.table.sql(),
                each(values, "", ", "),
                String.join(", ", Collections.nCopies(values.size(), "?"))),
        List.of(values));
  }

  void update(Map<TableColumn, @Nullable Object> values, Map<TableColumn, @Nullable Object> where)
      throws SQLException {
    execute(
        "update %s set %s where %s"
            .formatted(
                layout.table.sql(), each(values, " = ?", ", "), each(where, " = ?", " and ")),
        List.of(values, where));
  }

  private static String each(
      Map<TableColumn, @Nullable Object> values, String suffix, String separator) {
    return values.keySet().stream()
        .map(column -> column.sql() + suffix)
        .collect(joining(separator));
  }

  private void execute(String sql, List<Map<TableColumn, @Nullable Object>> groups)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      int index = 1;
      for (Map<TableColumn, @Nullable Object> group : groups) {
        for (TableColumn column : group.keySet()) {
          Object value = group.get(column);
          layout.dialect.bind(
              statement,
              index++,
              value == null
                  ? Objects.requireNonNullElse(column.type(), Type.TEXT)
                  : Type.of(value.getClass()),
              value);
        }
      }
      statement.executeUpdate();
    }
  }
}
