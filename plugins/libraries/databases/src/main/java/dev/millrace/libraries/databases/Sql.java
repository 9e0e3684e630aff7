package dev.millrace.libraries.databases;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs short statements, such as those that read a catalog. */
public final class Sql {
  private Sql() {}

  /**
   * Makes a value of a result's current row.
   *
   * @param <T> the value
   */
  @FunctionalInterface
  public interface Reader<T> {
    /** Reads the row. */
    T read(ResultSet row) throws SQLException;
  }

  /** Runs a statement, and returns how many rows it changed. */
  public static int execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
      return statement.getUpdateCount();
    }
  }

  /** Returns the rows of a query, with a text bound to each question mark. */
  public static <T> List<T> list(
      Connection connection, String sql, Reader<T> reader, @Nullable String... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setString(i + 1, values[i]);
      }
      return list(statement.executeQuery(), reader);
    }
  }

  /** Returns the rows of a result, and closes it. */
  public static <T> List<T> list(ResultSet result, Reader<T> reader) throws SQLException {
    try (result) {
      List<T> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(reader.read(result));
      }
      return rows;
    }
  }

  /** Returns the first column of a query. */
  public static List<String> texts(Connection connection, String sql, @Nullable String... values)
      throws SQLException {
    return list(connection, sql, row -> row.getString(1), values);
  }
}
