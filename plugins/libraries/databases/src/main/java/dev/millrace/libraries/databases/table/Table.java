package dev.millrace.libraries.databases.table;

import dev.millrace.api.Absence;
import dev.millrace.api.Refusal;
import dev.millrace.libraries.databases.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * A table or view, as it is now.
 *
 * @param sql the name, quoted
 */
public record Table(TableName name, String sql, List<TableColumn> columns) {
  /**
   * Returns the table that a user means by {@code name} or {@code schema.name}.
   *
   * @throws Absence if there is none; it names the nearest
   */
  public static Table find(Dialect dialect, Connection connection, String written)
      throws SQLException {
    Catalog catalog = Catalog.of(dialect, connection);
    return catalog.find(written).orElseThrow(() -> catalog.absence(written));
  }

  /**
   * Returns the column of a name, or else the only one whose name differs just in case.
   *
   * @throws Refusal if there is none; it names the nearest
   */
  public TableColumn column(String written) {
    return findColumn(written).orElseThrow(() -> new Refusal(written, lacks(written)));
  }

  /** Like {@link #column}, giving nothing if there is none. */
  public Optional<TableColumn> findColumn(String written) {
    return Catalog.match(written, columns, TableColumn::name);
  }

  /** Returns a message that there is no such column, with the nearest. */
  public String lacks(String column) {
    return "the table %s has no column \"%s\"; %s"
        .formatted(
            name,
            column,
            Refusal.suggest(column, columns.stream().map(TableColumn::name).toList()));
  }
}
