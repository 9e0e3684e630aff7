package dev.millrace.actions.replicate;

import dev.millrace.libraries.databases.Session;
import dev.millrace.libraries.databases.table.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The last way to merge, for a unique value that is given up by a row that others refer to. The row
 * is deleted after those that refer to it, and the source gives them again.
 */
final class LinkedRewrite {
  /** Rows may refer to each other in a ring. */
  private static final int LONGEST_CHAIN = 8;

  private final DatabaseTables target;
  private final List<TableMerge> merges;
  private final Map<TableName, TableMerge> byName = new HashMap<>();
  private final List<DatabaseTables.ForeignKey> keys;

  /** Takes parents before their children, each with all its rows staged. */
  LinkedRewrite(DatabaseTables target, List<TableMerge> merges) throws SQLException {
    this.target = target;
    this.merges = merges;
    for (TableMerge merge : merges) {
      byName.put(target.identity(merge.name), merge);
    }
    keys = target.foreignKeys();
  }

  /** Returns whether the rows are merged. If not, the transaction must be undone. */
  boolean run(Session session) throws SQLException {
    List<Map<String, Long>> counts = new ArrayList<>();
    for (TableMerge merge : merges) {
      counts.add(merge.differences());
    }
    // MariaDB must not cascade to a table that it hides from this user.
    target.deferReferences(true);
    if (!clear(TableMerge::goneRows)) {
      return false;
    }
    if (!fill(session) && !(clear(TableMerge::changedRows) && fill(session))) {
      return false;
    }
    for (int at = 0; at < merges.size(); at++) {
      merges.get(at).table.counts.putAll(counts.get(at));
    }
    return true;
  }

  private boolean fill(Session session) throws SQLException {
    return session.attempt(
            open -> {
              for (TableMerge merge : merges) {
                merge.update();
                merge.insert();
              }
              return merges;
            })
        == null;
  }

  private boolean clear(Function<TableMerge, Optional<String>> rows) throws SQLException {
    for (int at = merges.size() - 1; at >= 0; at--) {
      Optional<String> condition = rows.apply(merges.get(at));
      if (condition.isPresent() && !delete(merges.get(at), condition.get(), 0)) {
        return false;
      }
    }
    return true;
  }

  /** Returns false on coming to a row that the source could not give again. */
  private boolean delete(TableMerge parent, String condition, int depth) throws SQLException {
    for (DatabaseTables.ForeignKey key : keys) {
      if (!target.identity(key.parent()).equals(target.identity(parent.name))) {
        continue;
      }
      // MariaDB deletes from no table that a subquery reads, unless that is set apart like this.
      String refers =
          "(%s) in (select * from (select distinct %s from %s t where %s) p)"
              .formatted(
                  target.quoted(key.childColumns()),
                  target.quoted(key.parentColumns()),
                  parent.rows,
                  condition);
      TableMerge child = byName.get(target.identity(key.child()));
      if (target.hasRow(target.sql(key.child()), refers)
          && (child == null
              || !child.isReplaceable()
              || depth == LONGEST_CHAIN
              || !delete(child, refers, depth + 1))) {
        return false;
      }
    }
    target.execute(target.deletion(parent.rows, condition));
    return true;
  }
}
