package dev.millrace.transforms.tableoutput;

import dev.millrace.libraries.databases.Access;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.Sql;
import dev.millrace.libraries.databases.table.Catalog;
import dev.millrace.libraries.databases.table.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Empties the tables that a pipeline replaces in one database, those that refer to others first. A
 * table that another pipeline of the run has emptied is left as it is.
 */
final class Emptying {
  private final List<String> names = new ArrayList<>();
  private final TouchedTables touched;

  Emptying(TouchedTables touched) {
    this.touched = touched;
  }

  void add(String table, Access access) {
    if (names.isEmpty()) {
      Dialect dialect = access.database().dialect();
      access.first(Access.Phase.EMPTY, session -> session.write(open -> empty(dialect, open)));
    }
    names.add(table);
  }

  private int empty(Dialect dialect, Connection connection) throws SQLException {
    Map<Table, List<String>> parents = new LinkedHashMap<>();
    for (String name : names) {
      Table table = Table.find(dialect, connection, name);
      if (!touched.claimEmptying(dialect, connection, table)) {
        continue;
      }
      parents.put(
          table,
          names.size() == 1 ? List.of() : Catalog.of(dialect, connection).parents(table.name()));
    }
    int emptied = parents.size();
    while (!parents.isEmpty()) {
      Table next =
          parents.keySet().stream()
              .min(Comparator.comparing(table -> hasChild(table, parents)))
              .orElseThrow();
      // TRUNCATE would keep readers waiting, and on MariaDB it would commit.
      Sql.execute(connection, "delete from " + next.sql());
      parents.remove(next);
    }
    return emptied;
  }

  private static boolean hasChild(Table table, Map<Table, List<String>> parents) {
    return parents.entrySet().stream()
        .filter(other -> !other.getKey().equals(table))
        .flatMap(other -> other.getValue().stream())
        .anyMatch(table.name().name()::equalsIgnoreCase);
  }
}
