package dev.millrace.libraries.databases;

import dev.millrace.api.ConnectionType;
import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Surroundings;
import dev.millrace.api.settings.Doc;
import dev.millrace.libraries.databases.table.Table;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Tries a named connection to a database, and lists what it holds. */
@Doc("A SQLite file, or a server with a JDBC driver.")
@ExtensionOf(point = ConnectionType.class, name = "database")
public final class DatabaseType implements ConnectionType<Login> {
  /** Drivers also list indexes, sequences, types and the database's own tables. */
  private static final Pattern HAS_ROWS =
      Pattern.compile("((BASE|PARTITIONED|FOREIGN) )?TABLE|(MATERIALIZED )?VIEW");

  @Override
  public Class<Login> settings() {
    return Login.class;
  }

  @Override
  public boolean takes(String url) {
    return url.startsWith("jdbc:") || !url.contains("://");
  }

  @Override
  public String test(Login login, Surroundings surroundings) {
    return new Database(login, "url")
        .inspect(
            connection -> {
              DatabaseMetaData about = connection.getMetaData();
              // SQLite opens any file, and complains only when it reads.
              about.getTables(connection.getCatalog(), null, "", null).close();
              String user = about.getUserName();
              return "Connected to %s %s%s."
                  .formatted(
                      about.getDatabaseProductName(),
                      about.getDatabaseProductVersion().split("[ -]", 2)[0],
                      user == null || user.isEmpty() ? "" : " as " + user);
            });
  }

  @Override
  public List<ListedTable> tables(Login login) {
    return new Database(login, "url").inspect(DatabaseType::tablesOf);
  }

  private static List<ListedTable> tablesOf(Connection connection) throws SQLException {
    String catalog = connection.getCatalog();
    String home = connection.getSchema();
    List<ListedTable> tables = new ArrayList<>();
    try (ResultSet row = connection.getMetaData().getTables(catalog, null, "%", null)) {
      while (row.next()) {
        // MariaDB's databases stand where others have schemas.
        String schema = row.getString("TABLE_SCHEM");
        boolean isHome = schema == null ? catalog != null : schema.equals(home);
        schema = schema != null ? schema : row.getString("TABLE_CAT");
        String name = row.getString("TABLE_NAME");
        String kind = Objects.toString(row.getString("TABLE_TYPE"), "");
        if (HAS_ROWS.matcher(kind).matches() && !"information_schema".equalsIgnoreCase(schema)) {
          String whole = isHome || schema == null ? name : schema + "." + name;
          tables.add(new ListedTable(whole, schema, kind.endsWith("VIEW")));
        }
      }
    }
    tables.sort(
        Comparator.comparing((ListedTable table) -> Objects.toString(table.schema(), ""))
            .thenComparing(ListedTable::name));
    return tables;
  }

  @Override
  public List<ListedColumn> columns(Login login, String table) {
    Database database = new Database(login, "url");
    return database.inspect(
        connection ->
            Table.find(database.dialect(), connection, table).columns().stream()
                .map(column -> new ListedColumn(column.name(), column.typeName()))
                .toList());
  }
}
