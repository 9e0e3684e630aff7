package dev.millrace.actions.sql;

import dev.millrace.api.DataName;
import dev.millrace.api.action.ActionContext;
import dev.millrace.libraries.databases.Database;
import dev.millrace.libraries.databases.query.SqlStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells the run's record which statements have taken effect, and how many rows each changed. */
final class StatementRecords {
  /** A long script must leave room in the record for the rest of the run. */
  private static final int MOST_NAMED = 50;

  private final Database database;
  private final List<SqlStatement> statements;
  private final Map<Integer, Long> changed = new HashMap<>();

  StatementRecords(Database database, List<SqlStatement> statements) {
    this.database = database;
    this.statements = statements;
  }

  /** Runs the statement at an index, and returns the rows that it has changed, or -1. */
  long execute(int at, Connection connection) throws SQLException {
    SqlStatement statement = statements.get(at);
    RowChange change = RowChange.of(statement);
    try (PreparedStatement prepared = statement.prepare(connection)) {
      if (change == RowChange.COUNTED) {
        // With `returning`, it gives the rows that it has changed.
        long given = SqlStatement.rowsGiven(prepared);
        changed.put(at, given >= 0 ? given : prepared.getUpdateCount());
      } else if (!prepared.execute()
          && change == RowChange.FILLS
          && prepared.getUpdateCount() > 0) {
        changed.put(at, (long) prepared.getUpdateCount());
      }
    }
    changed.remove(at, -1L);
    return changed.getOrDefault(at, -1L);
  }

  /** Hears how many rows the statement at an index has given, where something else has run it. */
  long gave(int at, long rows) {
    if (RowChange.of(statements.get(at)) == RowChange.COUNTED) {
      changed.put(at, rows);
    }
    return rows;
  }

  /** Reports the statements from one index up to another. */
  void report(int from, int to, ActionContext context) {
    for (int at = from; at < to; at++) {
      SqlStatement statement = statements.get(at);
      DataName name =
          DataName.query(
              database.toString(),
              at < MOST_NAMED ? statement.withoutPasswords(database) : "(further statements)");
      Long rows = changed.get(at);
      if (RowChange.of(statement) == RowChange.NONE) {
        context.haveRead(name, Map.of());
      } else if (!ConnectionState.isSetting(statement)) {
        context.haveWritten(name, rows == null ? Map.of() : Map.of("rows", rows));
      }
    }
  }
}
