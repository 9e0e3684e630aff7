package dev.millrace.libraries.databases.table;

import dev.millrace.libraries.databases.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A table's name, as the database spells it.
 *
 * @param schema null for the connection's own
 */
public record TableName(@Nullable String schema, String name) {
  /** Returns the name quoted for a statement. */
  public String sql(Connection connection) throws SQLException {
    String prefix = schema == null ? "" : Dialect.quote(connection, schema) + ".";
    return prefix + Dialect.quote(connection, name);
  }

  @Override
  public String toString() {
    return schema == null ? name : schema + "." + name;
  }
}
