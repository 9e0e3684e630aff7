package dev.millrace.libraries.databases.table;

import dev.millrace.api.Refusal;
import dev.millrace.libraries.databases.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The storage engines of MariaDB and MySQL, of which some have no transactions. */
public final class MariaEngines {
  private MariaEngines() {}

  /** Refuses a table whose changes cannot be taken back. */
  public static void check(Connection connection, TableName table) throws SQLException {
    String query =
        "select engine from information_schema.tables join information_schema.engines using (engine) where transactions <> 'YES' and table_schema = coalesce(?, database()) and table_name = ?";
    List<String> engines = Sql.texts(connection, query, table.schema(), table.name());
    if (!engines.isEmpty()) {
      throw new Refusal(
          "table",
          "the table %s is kept by %s, which cannot take back a failed load; change it to InnoDB"
              .formatted(table, engines.get(0)));
    }
  }
}
