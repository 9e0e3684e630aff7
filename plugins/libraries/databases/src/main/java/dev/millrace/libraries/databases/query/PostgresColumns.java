package dev.millrace.libraries.databases.query;

import dev.millrace.api.data.Type;
import dev.millrace.libraries.databases.Sql;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Where PostgreSQL's columns need more than JDBC says of them. */
final class PostgresColumns {
  private PostgresColumns() {}

  static Reading reading(String typeName, Reading usual, Connection connection)
      throws SQLException {
    return switch (typeName) {
      case "text", "varchar", "bpchar", "json", "jsonb" -> new Reading(Type.TEXT, Getter.UTF8);
      case "numeric" -> new Reading(Type.DECIMAL, PostgresColumns::numeric);
      case "money" -> money(connection);
      default -> usual;
    };
  }

  private static @Nullable Object numeric(ResultSet results, int column) throws SQLException {
    try {
      return results.getBigDecimal(column);
    } catch (SQLException notFinite) {
      return results.getString(column);
    }
  }

  /** Money is printed as the server's locale has it, and always with all of its digits. */
  private static Reading money(Connection connection) throws SQLException {
    int scale =
        Sql.list(connection, "select scale(0::money::numeric)", row -> row.getInt(1)).get(0);
    return new Reading(
        Type.DECIMAL,
        (results, column) -> {
          String printed = results.getString(column);
          if (printed == null) {
            return null;
          }
          BigDecimal amount = new BigDecimal(new BigInteger(printed.replaceAll("\\D", "")), scale);
          return printed.contains("-") || printed.contains("(") ? amount.negate() : amount;
        });
  }
}
