package dev.millrace.libraries.databases;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** How a column of MariaDB or MySQL shows that it holds a type that these databases lack. */
public final class MariaMarks {
  /** The comment on a DATETIME that holds instants. A TIMESTAMP holds only 1970 to 2038. */
  public static final String INSTANT = "instant in UTC";

  /** The scale of a DECIMAL for values of any scale. From here on, zeros at the end are padding. */
  public static final int ANY_SCALE = 30;

  private MariaMarks() {}

  /** Returns whether a column holds instants, given its type's name and its comment. */
  public static boolean isInstant(String typeName, @Nullable String comment) {
    return typeName.equalsIgnoreCase("datetime") && INSTANT.equals(comment);
  }

  /** Returns whether a table's DATETIME column holds instants. */
  public static boolean isInstant(Connection connection, String schema, String table, String column)
      throws SQLException {
    String query =
        "select column_comment from information_schema.columns"
            + " where table_schema = ? and table_name = ? and column_name = ?";
    return Sql.texts(connection, query, schema, table, column).contains(INSTANT);
  }
}
