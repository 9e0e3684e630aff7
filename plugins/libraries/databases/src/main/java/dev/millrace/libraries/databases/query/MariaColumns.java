package dev.millrace.libraries.databases.query;

import dev.millrace.api.data.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;

/** Where the columns of MariaDB and MySQL need more than JDBC says of them. */
final class MariaColumns {
  private MariaColumns() {}

  static Reading reading(String typeName, Reading usual, int precision) {
    return switch (typeName.toUpperCase(Locale.ROOT)) {
      // This is tinyint(1), which can hold 2 as well.
      case "BOOLEAN" -> new Reading(Type.BOOLEAN, Getter.LONG);
      case "BIT" -> bits(precision);
      case "DATE" -> new Reading(Type.DATE, ResultSet::getString);
      case "DATETIME" -> time(Type.TIMESTAMP);
      case "TIMESTAMP" -> time(Type.INSTANT);
      default -> usual;
    };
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
