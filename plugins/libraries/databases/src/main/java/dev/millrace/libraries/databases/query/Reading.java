package dev.millrace.libraries.databases.query;

import dev.millrace.api.data.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** The type that holds a column's values, and how to get them. */
record Reading(Type type, Getter getter) {
  /** Goes by what JDBC lays down for every driver. */
  static Reading of(Type type, int jdbcType) {
    return new Reading(
        type,
        switch (type) {
          case TEXT -> ResultSet::getString;
          case INTEGER -> Getter.LONG;
          case NUMBER -> jdbcType == Types.REAL ? Reading::single : Getter.DOUBLE;
          case DECIMAL -> ResultSet::getBigDecimal;
          case BOOLEAN -> Getter.BOOLEAN;
          case DATE -> time(LocalDate.class);
          case TIMESTAMP -> time(LocalDateTime.class);
          case INSTANT -> time(OffsetDateTime.class);
          case BINARY -> ResultSet::getBytes;
        });
  }

  /** Drivers give the least or greatest value of a class for an infinite one. */
  private static Getter time(Class<? extends Temporal> javaClass) {
    return (results, column) -> {
      Temporal value = results.getObject(column, javaClass);
      if (value != null && Math.abs(value.get(ChronoField.YEAR)) == Year.MAX_VALUE) {
        return results.getString(column);
      }
      return value instanceof OffsetDateTime moment ? moment.toInstant() : value;
    };
  }

  /** Goes through the digits that the database prints, so that 1.1 is not 1.100000023841858. */
  private static @Nullable Object single(ResultSet results, int column) throws SQLException {
    String digits = results.getString(column);
    return digits == null ? null : Double.valueOf(digits);
  }
}
