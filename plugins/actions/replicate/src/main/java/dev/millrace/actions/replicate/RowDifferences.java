package dev.millrace.actions.replicate;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one comparison of staged rows with a table has found, so that later statements need not go
 * through all the rows again.
 *
 * @param changed the temporary table with the staged rows that the table lacks or has otherwise
 * @param gone the one with the keys that only the table has, if the same pass could find them
 */
record RowDifferences(String changed, @Nullable String gone) {
  /**
   * Compares the rows that have equal keys.
   *
   * @param columns those that are staged
   * @param stored the same, as the table names them for now
   */
  static RowDifferences find(
      DatabaseTables target,
      TableChanges changes,
      String staged,
      List<ColumnDefinition> columns,
      List<ColumnDefinition> stored)
      throws SQLException {
    List<String> key = changes.key;
    String rows = changes.existing.rows();
    String changed = target.createTemporary(staged + "_changed", columns, key);
    String gone = null;
    // Any other than the primary key may be null in the table.
    if (target instanceof PostgresTables
        && Set.copyOf(key).equals(Set.copyOf(changes.existing.key()))) {
      List<ColumnDefinition> keys =
          columns.stream().filter(each -> key.contains(each.name())).toList();
      gone = target.createTemporary(staged + "_gone", keys, key);
      target.execute(
          """
          with d (is_gone, %1$s, %2$s) as (
            select s.%3$s is null, %4$s, %5$s from %6$s s full join %7$s t on %8$s
            where s.%3$s is null or t.%3$s is null or %9$s),
          g as (insert into %10$s select %2$s from d where is_gone)
          insert into %11$s select %1$s from d where not is_gone"""
              .formatted(
                  numbered("c", columns),
                  numbered("k", keys),
                  target.quote(key.get(0)),
                  target.names(columns, "s."),
                  target.names(keys, "t."),
                  staged,
                  rows,
                  TableMerge.matches(target, key),
                  target.differs(stored, columns),
                  gone,
                  changed));
      target.filled(gone, key, true);
    } else {
      target.execute(
          "insert into %s select * from %s t where %s"
              .formatted(
                  changed, staged, TableMerge.lacksEqual(target, key, rows, columns, stored)));
    }
    target.filled(changed, key, true);
    return new RowDifferences(changed, gone);
  }

  private static String numbered(String prefix, List<ColumnDefinition> columns) {
    return IntStream.range(0, columns.size()).mapToObj(at -> prefix + at).collect(joining(", "));
  }
}
