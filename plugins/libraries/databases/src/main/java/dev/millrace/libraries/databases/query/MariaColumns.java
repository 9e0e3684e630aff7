package dev.millrace.libraries.databases.query;

import dev.millrace.api.data.Type;
import dev.millrace.libraries.databases.MariaMarks;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where the columns of MariaDB and MySQL need more than JDBC says of them. */
final class MariaColumns {
  /** Gives the digits that a float is written with, so that 1.1 is not 1.100000023841858. */
  static final Getter FLOAT =
      (results, column) -> {
        float value = (float) results.getDouble(column);
        return results.wasNull() ? null : Double.valueOf(Float.toString(value));
      };

  private MariaColumns() {}

  static Reading reading(
      ResultSetMetaData description, int at, Reading usual, Connection connection)
      throws SQLException {
    return switch (description.getColumnTypeName(at).toUpperCase(Locale.ROOT)) {
      // This is tinyint(1), which can hold 2 as well.
      case "BOOLEAN" -> new Reading(Type.BOOLEAN, Getter.LONG);
      case "BIT" -> bits(description.getPrecision(at));
      case "DECIMAL" ->
          description.getScale(at) < MariaMarks.ANY_SCALE
              ? usual
              : new Reading(Type.DECIMAL, MariaColumns::unpadded);
      case "FLOAT", "FLOAT UNSIGNED" -> new Reading(Type.NUMBER, FLOAT);
      case "DATE" -> new Reading(Type.DATE, ResultSet::getString);
      case "DATETIME" ->
          time(isInstant(description, at, connection) ? Type.INSTANT : Type.TIMESTAMP);
      case "TIMESTAMP" -> time(Type.INSTANT);
      default -> usual;
    };
  }

  private static boolean isInstant(ResultSetMetaData description, int at, Connection connection)
      throws SQLException {
    return MariaMarks.isInstant(
        connection,
        description.getCatalogName(at),
        description.getTableName(at),
        description.getColumnName(at));
  }

  private static @Nullable Object unpadded(ResultSet results, int column) throws SQLException {
    BigDecimal value = results.getBigDecimal(column);
    return value == null ? null : value.setScale(Math.max(0, value.stripTrailingZeros().scale()));
  }

  private static Reading bits(int width) {
    return new Reading(
        width == 1 ? Type.BOOLEAN : width < Long.SIZE ? Type.INTEGER : Type.DECIMAL,
        (results, column) -> {
          byte[] bits = results.getBytes(column);
          return bits == null ? null : new BigDecimal(new BigInteger(1, bits));
        });
  }

  /** The session's zone is UTC. The driver's text for a real time depends on the machine's. */
  private static Reading time(Type type) {
    return new Reading(
        type,
        (results, column) -> {
          LocalDateTime value;
          try {
            value = results.getObject(column, LocalDateTime.class);
          } catch (SQLDataException monthOrDayIsZero) {
            return results.getString(column);
          }
          if (value == null) {
            // Null, or the zero date.
            return results.getString(column);
          }
          return type == Type.INSTANT ? value.toInstant(ZoneOffset.UTC) : value;
        });
  }
}
