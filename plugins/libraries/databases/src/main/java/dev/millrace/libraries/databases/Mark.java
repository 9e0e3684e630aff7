package dev.millrace.libraries.databases;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/**
 * A place in a transaction, to which work that fails can go back.
 *
 * @param savepoint null outside a transaction, or where the database has none
 */
record Mark(Connection connection, Dialect.Kind database, @Nullable Savepoint savepoint) {
  static Mark in(Connection connection, Dialect.Kind database, boolean inTransaction)
      throws SQLException {
    boolean possible = inTransaction && connection.getMetaData().supportsSavepoints();
    return new Mark(connection, database, possible ? connection.setSavepoint() : null);
  }

  /** Takes back what was done since, or throws the reason if that has ended the transaction. */
  void goBack(SQLException reason) throws SQLException {
    try {
      if (savepoint != null) {
        connection.rollback(savepoint);
      }
    } catch (SQLException wholeTransactionIsGone) {
      throw reason;
    }
    release();
  }

  void release() throws SQLException {
    // Other databases may lack the statement, and let the commit release it.
    if (savepoint != null && database != Dialect.Kind.OTHER) {
      connection.releaseSavepoint(savepoint);
    }
  }
}
