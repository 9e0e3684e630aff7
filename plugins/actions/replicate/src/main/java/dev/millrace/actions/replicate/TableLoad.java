package dev.millrace.actions.replicate;

import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.table.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Brings one table of a database up to date. A new one is filled before anybody can see it. For one
 * that is there, the rows go to a temporary table, and only the differences are written, so that
 * readers, views, grants and indexes are not disturbed.
 */
final class TableLoad {
  final TableCopy table;
  private final TableName name;
  private final DatabaseTables target;
  private final TableTransfer transfer;
  private @Nullable TableChanges changes;
  private List<ColumnDefinition> created = List.of();
  private String staged = "";

  private List<ColumnDefinition> stored = List.of();

  /** The temporary table that has a row for every key of the source. */
  private String sourceKeys = "";

  /** The one with the keys that only the target has, once those are known. */
  private @Nullable String goneKeys;

  private boolean isPartial;

  TableLoad(TableCopy table, TableName name, DatabaseTables target, TableTransfer transfer) {
    this.table = table;
    this.name = name;
    this.target = target;
    this.transfer = transfer;
  }

  /** Reads the source. Nothing that a reader of the target sees has changed after it. */
  void stage(ReplicateAction.RemovedColumns removed, boolean cascades) throws SQLException {
    table.counts.clear();
    target.clear(name);
    List<ColumnDefinition> wanted = table.wanted(target.nearest(table.definition()));
    Optional<TableDefinition> existing = target.describe(name);
    checkNames(wanted);
    CursorWindow cursor = CursorWindow.of(table);
    if (existing.isEmpty()) {
      create(wanted);
      return;
    }
    target.claim(name);
    if (table.filledFrom != null && target.hasRow(existing.get().rows(), "1 = 1")) {
      table.checkOverwriting();
    }
    TableChanges planned = new TableChanges(table, wanted, existing.get(), removed);
    changes = planned;
    planned.checkMatching(cascades);
    isPartial = cursor != null && stageChanged(planned, cursor);
    if (!isPartial) {
      stageAll(planned);
    }
  }

  private void stageAll(TableChanges planned) throws SQLException {
    staged = transfer.toTemporary(planned.mappings, planned.key, "1 = 1", true);
    sourceKeys = staged;
    goneKeys = null;
    isPartial = false;
  }

  private void checkNames(List<ColumnDefinition> columns) {
    try {
      columns.forEach(column -> target.checkName(column.name()));
    } catch (Failure e) {
      throw new Failure(e.getMessage() + "; exclude the column, or copy a view that renames it");
    }
  }

  private void create(List<ColumnDefinition> wanted) throws SQLException {
    table.noteTypes(wanted);
    List<String> key = table.definition().key();
    created =
        wanted.stream()
            .map(
                each ->
                    transfer.makesNulls() && !key.contains(each.name())
                        ? each.required(false)
                        : each)
            .toList();
    List<ValueMapping> mappings = new ArrayList<>();
    for (int at = 0; at < created.size(); at++) {
      mappings.add(new ValueMapping(table.definition().columns().get(at), created.get(at)));
    }
    transfer.toNew(mappings, open -> target.create(name, new TableDefinition("", created, key)));
    table.counts.put("inserted", transfer.written());
  }

  /** Stages the rows in the cursor's window, and returns whether the others need no look. */
  private boolean stageChanged(TableChanges planned, CursorWindow cursor) throws SQLException {
    List<ValueMapping> marks = cursor.marks(planned);
    if (marks.isEmpty()) {
      return false;
    }
    sourceKeys = transfer.toTemporary(marks, planned.key, "1 = 1", false);
    List<ColumnDefinition> columns = marks.stream().map(each -> each.target).toList();
    RowDifferences stale = RowDifferences.find(target, planned, sourceKeys, columns, columns);
    goneKeys = stale.gone();
    String window = cursor.condition(planned, target, transfer.source, stale.changed());
    if (window == null) {
      return false;
    }
    staged = transfer.toTemporary(planned.mappings, planned.key, window, true);
    // The target may have an older form of a row that is skipped.
    return transfer.written() == table.read
        && !target.hasRow(stale.changed(), TableMerge.isAbsent(target, planned.key, staged));
  }

  /** Makes room for the staged rows. */
  void alter() throws SQLException {
    if (changes != null) {
      stored = changes.begin(target, name, transfer.nulled());
    }
  }

  /** Returns whether writing its rows may change others, here or in another table. */
  boolean hasSideEffects() throws SQLException {
    return changes != null && target.hasSideEffects(name);
  }

  /** Leaves staged only the rows that differ now, which is right if no other will change. */
  void dropEqualRows() throws SQLException {
    TableChanges planned = changes;
    if (planned != null && planned.isMatched() && !isPartial) {
      RowDifferences found =
          RowDifferences.find(target, planned, staged, planned.columns(), stored);
      staged = found.changed();
      goneKeys = found.gone();
    }
  }

  /** Stages the rows again that the cursor or the comparison has left out. */
  void restoreAllRows() throws SQLException {
    if (changes != null && isPartial) {
      stageAll(changes);
    }
    staged = sourceKeys;
    goneKeys = null;
  }

  /** Returns what writes the staged rows, unless the table is new. */
  Optional<TableMerge> merge() {
    String staying = table.options.keepsDeleted() ? null : sourceKeys;
    return Optional.ofNullable(changes)
        .map(each -> new TableMerge(table, target, name, each, stored, staged, staying, goneKeys));
  }

  /** Gives the table what only its complete rows allow. In MariaDB, that commits them. */
  void finish() throws SQLException {
    if (changes != null) {
      changes.finish(target, name, transfer.nulled());
    } else {
      for (int at = 0; at < created.size(); at++) {
        ColumnDefinition column = created.get(at);
        if (table.definition().columns().get(at).notNull() && !column.notNull()) {
          if (transfer.nulled().contains(column.name())) {
            table.notes.add(Failure.quote(column.name()) + " takes nulls in the target");
          } else {
            target.require(target.loading(name), column.required(true));
          }
        }
      }
      target.publish(name, table.definition().key());
    }
    transfer.report();
  }
}
