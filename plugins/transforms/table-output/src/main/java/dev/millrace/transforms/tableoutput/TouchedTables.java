package dev.millrace.transforms.tableoutput;

import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Sql;
import dev.millrace.libraries.databases.table.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;

/**
 * The tables of one database that a pipeline and its children have begun to write, so that replace
 * removes only rows from before the run. It is used under the session's lock.
 */
final class TouchedTables {
  private final Set<String> emptied = new HashSet<>();
  private final Set<String> written = new HashSet<>();

  void noteWriter(Dialect dialect, Connection connection, Table table) throws SQLException {
    written.add(identity(dialect, connection, table));
  }

  /**
   * Returns whether a table has yet to be emptied, which the caller then does.
   *
   * @throws Failure if that could remove rows of this run
   */
  boolean claimEmptying(Dialect dialect, Connection connection, Table table) throws SQLException {
    String identity = identity(dialect, connection, table);
    if (written.contains(identity) && !emptied.contains(identity)) {
      throw new Failure(
          "replace would remove what another pipeline of this run writes to %s; give all of them mode: replace, which empties it once"
              .formatted(table.name()));
    }
    return emptied.add(identity);
  }

  /** Returns what is equal for a table's name with its schema and without. */
  private static String identity(Dialect dialect, Connection connection, Table table)
      throws SQLException {
    String schema = table.name().schema();
    String name = table.name().name();
    return switch (dialect.kind()) {
      case POSTGRESQL -> Sql.texts(connection, "select ?::regclass::oid", table.sql()).get(0);
      case SQLITE -> name;
      case MARIADB -> (schema == null ? connection.getCatalog() : schema) + "." + name;
      case OTHER -> (schema == null ? connection.getSchema() : schema) + "." + name;
    };
  }
}
