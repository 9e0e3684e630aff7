package dev.millrace.actions.replicate;

import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Session;
import dev.millrace.libraries.databases.table.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Loads, in one transaction, a table and those that the target's foreign keys link to it. */
final class LinkedLoad {
  private final List<TableCopy> tables;
  private final TableLinks links;
  private final ReplicateAction.Settings settings;
  private final SourceSnapshot source;
  private List<TableCopy> blamed;

  /** Takes parents before their children. */
  LinkedLoad(
      List<TableCopy> tables,
      TableLinks links,
      ReplicateAction.Settings settings,
      SourceSnapshot source) {
    this.tables = List.copyOf(tables);
    this.links = links;
    this.settings = settings;
    this.source = source;
    blamed = this.tables;
  }

  /** After a failure, returns the tables that it was about. */
  List<TableCopy> blamed() {
    return blamed;
  }

  /** Does all but the commit. */
  List<TableLoad> run(Session session, DatabaseTables target, Function<TableCopy, TableName> names)
      throws SQLException {
    List<TableLoad> loads = new ArrayList<>();
    for (TableCopy table : tables) {
      blamed = List.of(table);
      TableTransfer transfer =
          new TableTransfer(table, source, session, target, settings.badValues(), loads.size());
      TableLoad load = new TableLoad(table, names.apply(table), target, transfer);
      load.stage(settings.removedColumns(), links.cascades(table));
      loads.add(load);
    }
    // Readers wait from here on if a column changes, so the slow part is over by now.
    for (TableLoad load : loads) {
      blamed = List.of(load.table);
      load.alter();
    }
    if (!hasSideEffects(loads)) {
      for (TableLoad load : loads) {
        blamed = List.of(load.table);
        load.dropEqualRows();
      }
    }
    blamed = tables;
    List<TableMerge> merges = merges(loads);
    if (!merges.isEmpty()) {
      target.deferReferences(links.hasCycle(tables));
      String refused = merge(merges, session);
      if (refused != null) {
        boolean isReferredTo = tables.stream().anyMatch(links::isReferredTo);
        for (TableLoad load : isReferredTo ? loads : List.<TableLoad>of()) {
          load.restoreAllRows();
        }
        merges = merges(loads);
        if (!isReferredTo || !new LinkedRewrite(target, merges).run(session)) {
          throw new Failure("the target refuses the source's rows: " + refused);
        }
      }
      target.checkReferences(tables.stream().map(names).toList());
    }
    for (TableMerge merge : merges) {
      blamed = List.of(merge.table);
      merge.verify();
    }
    blamed = tables;
    try {
      for (TableLoad load : loads) {
        load.finish();
      }
    } catch (SQLException e) {
      if (merges.isEmpty() || !(target instanceof MariaDbTables) || !target.connection.isValid(0)) {
        throw e;
      }
      throw new Failure(
          "its new rows are committed, but MariaDB then refused a change to the columns or the key, which the next run tries again: "
              + session.database().explain(e));
    }
    return loads;
  }

  private static boolean hasSideEffects(List<TableLoad> loads) throws SQLException {
    for (TableLoad load : loads) {
      if (load.hasSideEffects()) {
        return true;
      }
    }
    return false;
  }

  private static List<TableMerge> merges(List<TableLoad> loads) {
    return loads.stream().flatMap(load -> load.merge().stream()).toList();
  }

  /**
   * No one order of statements suits every foreign key and unique index that a user may add.
   * Returns why the target refuses the rows, if it does.
   */
  private @Nullable String merge(List<TableMerge> merges, Session session) throws SQLException {
    boolean isReferredTo = tables.stream().anyMatch(links::isReferredTo);
    boolean cascades = tables.stream().anyMatch(links::cascades);
    String refused =
        session.attempt(
            open -> isReferredTo ? addFirst(merges, cascades) : deleteFirst(merges, false));
    // A row deleted too soon would take with it children that are about to get another parent.
    if (refused != null && !cascades) {
      merges.forEach(TableMerge::forget);
      refused = session.attempt(open -> deleteFirst(merges, true)) == null ? null : refused;
    }
    return refused;
  }

  private List<TableMerge> addFirst(List<TableMerge> merges, boolean cascades) throws SQLException {
    for (TableMerge merge : merges) {
      merge.insert();
      merge.update();
    }
    long deleted = 0;
    for (int at = merges.size() - 1; at >= 0; at--) {
      deleted += merges.get(at).delete();
    }
    // A cascade may have taken rows that the source still has. Putting them back then fails.
    for (TableMerge merge : cascades && deleted > 0 ? merges : List.<TableMerge>of()) {
      merge.insert();
      merge.update();
    }
    return merges;
  }

  /**
   * Frees unique values before other rows take them.
   *
   * @param rewrites whether changed rows go too, where nothing is lost by adding them again
   */
  private List<TableMerge> deleteFirst(List<TableMerge> merges, boolean rewrites)
      throws SQLException {
    for (int at = merges.size() - 1; at >= 0; at--) {
      TableMerge merge = merges.get(at);
      merge.delete();
      if (rewrites && !links.isReferredTo(merge.table)) {
        merge.deleteChanged();
      }
    }
    for (TableMerge merge : merges) {
      merge.update();
      merge.insert();
    }
    return merges;
  }
}
