package dev.millrace.actions.replicate;

import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.table.TableName;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Checks the foreign keys that MariaDB was told not to check. */
record MariaReferences(DatabaseTables database) {
  /** Fails if one that starts or ends at any of some tables is broken. */
  void check(List<TableName> tables) throws SQLException {
    Set<TableName> changed = new HashSet<>();
    for (TableName table : tables) {
      changed.add(database.identity(table));
    }
    for (DatabaseTables.ForeignKey key : database.foreignKeys()) {
      if ((changed.contains(database.identity(key.child()))
              || changed.contains(database.identity(key.parent())))
          && database.hasRow(database.sql(key.child()), isOrphan(key))) {
        throw new Failure(
            "the target's foreign key %s would be broken: %s refers to rows that are not in %s"
                .formatted(Failure.quote(key.name()), key.child().name(), key.parent().name()));
      }
    }
  }

  private String isOrphan(DatabaseTables.ForeignKey key) {
    StringJoiner refers = new StringJoiner(" and ");
    StringJoiner matches = new StringJoiner(" and ");
    for (int at = 0; at < key.childColumns().size(); at++) {
      String own = "t." + database.quote(key.childColumns().get(at));
      refers.add(own + " is not null");
      matches.add(own + " = p." + database.quote(key.parentColumns().get(at)));
    }
    return "%s and not exists (select 1 from %s p where %s)"
        .formatted(refers, database.sql(key.parent()), matches);
  }
}
