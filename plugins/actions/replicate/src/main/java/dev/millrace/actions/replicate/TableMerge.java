package dev.millrace.actions.replicate;

import static java.util.stream.Collectors.joining;

import dev.millrace.actions.replicate.SqlType.Family;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.table.TableName;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The statements that make a table equal to staged rows, and touch no row that is equal already.
 */
final class TableMerge {
  final TableCopy table;
  private final DatabaseTables target;
  final TableName name;
  private final TableChanges changes;
  final String rows;
  private final List<ColumnDefinition> stored;
  private final List<ColumnDefinition> columns;
  private final String staged;
  private final @Nullable String staying;
  private final @Nullable String gone;
  private boolean isReplaced;

  /**
   * Makes them for a table whose columns are ready.
   *
   * @param stored the staged columns, as the table names them for now
   * @param staying has the keys of the rows that stay; null if all do
   * @param gone has the keys of the other rows, if those are known already
   */
  TableMerge(
      TableCopy table,
      DatabaseTables target,
      TableName name,
      TableChanges changes,
      List<ColumnDefinition> stored,
      String staged,
      @Nullable String staying,
      @Nullable String gone) {
    this.table = table;
    this.target = target;
    this.name = name;
    this.changes = changes;
    this.stored = stored;
    this.staged = staged;
    this.staying = staying;
    this.gone = gone;
    rows = changes.existing.rows();
    columns = changes.columns();
    forget();
  }

  /** Returns the condition that a table has no row with the key of {@code t}. */
  static String isAbsent(DatabaseTables target, List<String> key, String other) {
    return "not exists (select 1 from " + other + " s where " + matches(target, key) + ")";
  }

  /** Returns the condition that a table has no row equal to {@code t} in some columns. */
  static String lacksEqual(
      DatabaseTables target,
      List<String> key,
      String other,
      List<ColumnDefinition> own,
      List<ColumnDefinition> others) {
    return "not exists (select 1 from %s s where %s and not (%s))"
        .formatted(other, matches(target, key), target.differs(own, others));
  }

  /** Returns the condition that {@code s} and {@code t} have the same key. */
  static String matches(DatabaseTables target, List<String> key) {
    return key.stream()
        .map(column -> "s.%1$s = t.%1$s".formatted(target.quote(column)))
        .collect(joining(" and "));
  }

  /** Starts the counts anew, as after a rollback. */
  void forget() {
    List.of("inserted", "updated", "deleted").forEach(what -> table.counts.put(what, 0L));
  }

  private long count(String what, long amount) {
    table.counts.merge(what, amount, Long::sum);
    return amount;
  }

  /** Returns the condition for the rows that the source no longer has, if they are to go. */
  Optional<String> goneRows() {
    if (!changes.isMatched() || staying == null) {
      return Optional.empty();
    }
    return Optional.of(
        gone == null
            ? isAbsent(target, changes.key, staying)
            : "exists (select 1 from " + gone + " s where " + matches(target, changes.key) + ")");
  }

  /** Returns the condition for the rows that have changed, if they may go and come again. */
  Optional<String> changedRows() {
    return changes.isMatched() && !changes.keepsColumns()
        ? Optional.of(hasChanged())
        : Optional.empty();
  }

  /** Returns whether the source has all that the table is to hold. */
  boolean isReplaceable() {
    return staying != null && !changes.keepsColumns();
  }

  private long delete(Optional<String> condition) throws SQLException {
    return condition.isEmpty() ? 0 : target.execute(target.deletion(rows, condition.get()));
  }

  long delete() throws SQLException {
    return count("deleted", delete(goneRows()));
  }

  /** Lets rows swap unique values, which no update can. {@link #insert} must follow. */
  void deleteChanged() throws SQLException {
    count("inserted", -count("updated", delete(changedRows())));
  }

  private String hasChanged() {
    return "exists (select 1 from " + staged + " s where " + isChanged() + ")";
  }

  private String isChanged() {
    return matches(target, changes.key) + " and " + target.differs(stored, columns);
  }

  void update() throws SQLException {
    Map<String, String> assigned = new LinkedHashMap<>();
    for (int at = 0; at < columns.size(); at++) {
      ColumnDefinition column = columns.get(at);
      // Keys of other types can be equal and yet be written differently.
      if (!changes.key.contains(column.name()) || !column.type().is(Family.INTEGER)) {
        assigned.put(stored.get(at).name(), column.name());
      }
    }
    if (changes.isMatched() && !assigned.isEmpty()) {
      count("updated", target.execute(target.update(rows, staged, assigned, isChanged())));
    }
  }

  void insert() throws SQLException {
    String all =
        target.insertion(name, stored)
            + "select "
            + target.names(columns, "t.")
            + " from "
            + staged
            + " t";
    if (changes.isMatched()) {
      count("inserted", target.execute(all + " where " + isAbsent(target, changes.key, rows)));
      return;
    }
    List<Long> counts = unmatchedRows();
    if (count("inserted", counts.get(0)) + count("deleted", counts.get(1)) > 0) {
      target.execute(target.deletion(rows, "1 = 1"));
      target.execute(all);
      isReplaced = true;
    }
  }

  /** Returns how many rows only the source has, and how many only the table. */
  private List<Long> unmatchedRows() throws SQLException {
    return target.numbers(
        """
        select sum(case when n > 0 then n else 0 end), sum(case when n < 0 then -n else 0 end)
        from (select sum(n) as n from (
          select %s as f, 1 as n from %s t union all select %s, -1 from %s t) u group by f) d"""
            .formatted(target.fingerprint(columns), staged, target.fingerprint(stored), rows));
  }

  /** Returns the counts that merging will come to, by whatever statements. */
  Map<String, Long> differences() throws SQLException {
    if (!changes.isMatched()) {
      List<Long> counts = unmatchedRows();
      return Map.of("inserted", counts.get(0), "updated", 0L, "deleted", counts.get(1));
    }
    return Map.of(
        "inserted", target.count(staged, isAbsent(target, changes.key, rows)),
        "updated", target.count(rows, hasChanged()),
        "deleted", target.count(rows, goneRows().orElse("1 = 0")));
  }

  /** Fails unless the table has taken the rows. A statement's own count need not tell. */
  void verify() throws SQLException {
    boolean differs =
        changes.isMatched()
            ? target.hasRow(staged, lacksEqual(target, changes.key, rows, columns, stored))
                || (staying != null
                    && target.count(staying, "1 = 1") != target.count(rows, "1 = 1"))
            : isReplaced && unmatchedRows().stream().anyMatch(count -> count > 0);
    if (differs) {
      throw new Failure(
          "the target's table would still differ from the source's, since a trigger, a rule or a constraint there skips or alters changes; drop or disable that, or exclude the column that it sets");
    }
  }
}
