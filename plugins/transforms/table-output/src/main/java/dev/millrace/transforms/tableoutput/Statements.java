package dev.millrace.transforms.tableoutput;

import static dev.millrace.transforms.tableoutput.Mapping.each;

import dev.millrace.api.data.Column;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.GeneratedKeys;
import dev.millrace.transforms.tableoutput.Mapping.Slot;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The loaders that run a statement for each row. */
final class Statements {
  private Statements() {}

  /** Returns a loader that needs only standard SQL. */
  static Loader of(Dialect dialect, Mapping mapping) {
    return switch (mapping.mode()) {
      case APPEND, REPLACE, RECREATE -> insert(dialect, mapping);
      case UPDATE -> update(dialect, mapping);
      case DELETE ->
          new Bound(
              dialect,
              "delete from " + mapping.table().sql() + where(mapping),
              mapping.keys(),
              true);
      case UPSERT -> new UpdateOrInsert(update(dialect, mapping), insert(dialect, mapping));
    };
  }

  /** One statement, so that a batch of them needs one trip to the server. */
  static Loader postgresUpsert(Dialect dialect, Mapping mapping) {
    Bound update = update(dialect, mapping);
    String sql =
        "with changed as (%s returning 1) insert into %s select %s where not exists (table changed)"
            .formatted(update.sql(), mapping.target(), each(mapping.slots(), "?", ", "));
    return new Bound(dialect, sql, joined(update.slots(), mapping.slots()), false);
  }

  /** Inserts one row of a chunk, and returns the key that the database has made for it. */
  static long insertForKey(
      Connection connection, Dialect dialect, Mapping mapping, Chunk chunk, int row)
      throws SQLException {
    Bound insert = insert(dialect, mapping);
    try (PreparedStatement statement =
        GeneratedKeys.prepare(dialect.kind(), connection, insert.sql())) {
      boolean added = insert.bind(statement, chunk, row).executeUpdate() > 0;
      List<Long> keys = GeneratedKeys.read(dialect.kind(), statement);
      if (!added || keys.isEmpty()) {
        throw new Failure(
            "the database made no key for a row of %s; does that table have a column that numbers itself?"
                .formatted(mapping.table().name()));
      }
      return keys.get(0);
    }
  }

  private static Bound insert(Dialect dialect, Mapping mapping) {
    String values = " values (" + each(mapping.slots(), "?", ", ") + ")";
    return new Bound(dialect, "insert into " + mapping.target() + values, mapping.slots(), false);
  }

  private static Bound update(Dialect dialect, Mapping mapping) {
    String changes =
        mapping.others().isEmpty() ? noChange(mapping) : each(mapping.others(), "%s = ?", ", ");
    String sql = "update " + mapping.table().sql() + " set " + changes + where(mapping);
    return new Bound(dialect, sql, joined(mapping.others(), mapping.keys()), true);
  }

  private static String noChange(Mapping mapping) {
    return each(mapping.keys(), "%1$s = %1$s", ", ");
  }

  private static String where(Mapping mapping) {
    return " where " + each(mapping.keys(), "%s = ?", " and ");
  }

  private static List<Slot> joined(List<Slot> first, List<Slot> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private record Bound(Dialect dialect, String sql, List<Slot> slots, boolean matches)
      implements Loader {
    @Override
    public int load(Connection connection, Chunk chunk, int from, int to) throws SQLException {
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        if (to - from == 1) {
          // A driver's message about a batch may hide the database's own.
          return bind(statement, chunk, from).executeUpdate() == 0 && matches ? 1 : 0;
        }
        for (int row = from; row < to; row++) {
          bind(statement, chunk, row).addBatch();
        }
        return (int) Arrays.stream(statement.executeBatch()).filter(n -> n == 0 && matches).count();
      }
    }

    PreparedStatement bind(PreparedStatement statement, Chunk chunk, int row) throws SQLException {
      for (int i = 0; i < slots.size(); i++) {
        Column values = chunk.values().get(slots.get(i).index());
        dialect.bind(statement, i + 1, values.type(), values.get(row));
      }
      return statement;
    }
  }

  private record UpdateOrInsert(Bound update, Bound insert) implements Loader {
    @Override
    public int load(Connection connection, Chunk chunk, int from, int to) throws SQLException {
      try (PreparedStatement updating = connection.prepareStatement(update.sql());
          PreparedStatement inserting = connection.prepareStatement(insert.sql())) {
        for (int row = from; row < to; row++) {
          if (update.bind(updating, chunk, row).executeUpdate() == 0) {
            insert.bind(inserting, chunk, row).executeUpdate();
          }
        }
      }
      return 0;
    }
  }
}
