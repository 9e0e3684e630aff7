package dev.millrace.libraries.databases;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Reads the keys that a database makes for inserted rows. */
public final class GeneratedKeys {
  private GeneratedKeys() {}

  /** Prepares an insert whose keys will be {@linkplain #read read}. */
  public static PreparedStatement prepare(Dialect.Kind database, Connection connection, String sql)
      throws SQLException {
    return database == Dialect.Kind.SQLITE
        ? connection.prepareStatement(sql)
        : connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS);
  }

  /**
   * Returns the keys of an insert that has just run. SQLite gives only the last, which is an
   * earlier statement's if this one added no row.
   */
  public static List<Long> read(Dialect.Kind database, PreparedStatement insert)
      throws SQLException {
    return database == Dialect.Kind.SQLITE
        ? Sql.list(insert.getConnection(), "select last_insert_rowid()", row -> row.getLong(1))
        : Sql.list(insert.getGeneratedKeys(), GeneratedKeys::keyIn);
  }

  /** PostgreSQL gives the whole row. */
  private static long keyIn(ResultSet row) throws SQLException {
    ResultSetMetaData columns = row.getMetaData();
    for (int at = 1; at <= columns.getColumnCount(); at++) {
      if (columns.isAutoIncrement(at)) {
        return row.getLong(at);
      }
    }
    return row.getLong(1);
  }
}
