package dev.millrace.libraries.databases.query;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Takes a value from a result's current row, as an object of some type's Java class. What its
 * column's type cannot hold, such as an infinite date, comes as the database's text for it.
 */
@FunctionalInterface
interface Getter {
  Getter LONG =
      (results, column) -> {
        long value = results.getLong(column);
        return results.wasNull() ? null : value;
      };
  Getter DOUBLE =
      (results, column) -> {
        double value = results.getDouble(column);
        return results.wasNull() ? null : value;
      };
  Getter BOOLEAN =
      (results, column) -> {
        boolean value = results.getBoolean(column);
        return results.wasNull() ? null : value;
      };

  /** For text whose bytes the driver gives as valid UTF-8, so that they can be copied. */
  Getter UTF8 = (results, column) -> results.getString(column);

  @Nullable Object get(ResultSet results, int column) throws SQLException;
}
