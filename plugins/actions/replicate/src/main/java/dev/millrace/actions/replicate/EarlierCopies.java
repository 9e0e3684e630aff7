package dev.millrace.actions.replicate;

import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.Database;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the actions of one run have copied, so that none undoes the work of another. It is used
 * while the target's locks are held.
 */
final class EarlierCopies {
  /**
   * Where a table's rows are from.
   *
   * @param rows is equal for the same rows of the same table
   */
  private record Provenance(List<Object> rows, String shown) {}

  private final Map<Object, Provenance> byTarget = new ConcurrentHashMap<>();

  /** Tells each table if its place in the target has been filled with other rows. */
  void check(List<TableCopy> tables, Database source, ReplicaTarget target) {
    if (byTarget.isEmpty()) {
      return;
    }
    Map<TableCopy, Object> places = target.places();
    String database = source.identity();
    for (TableCopy table : tables) {
      Provenance earlier = byTarget.get(places.get(table));
      if (earlier != null && !earlier.rows.equals(rowsOf(table, database))) {
        table.filledFrom = earlier.shown;
      }
    }
  }

  /** Notes the tables of an action that has succeeded. One that fails may have a stand-in. */
  void add(Database source, ReplicaTarget target) {
    String database = source.identity();
    target
        .places()
        .forEach(
            (table, place) -> {
              String part = table.options.where() == null ? "" : "some rows of ";
              String shown = part + Failure.quote(table.name()) + " in " + source;
              byTarget.put(place, new Provenance(rowsOf(table, database), shown));
            });
  }

  private static List<Object> rowsOf(TableCopy table, String database) {
    return List.of(database, table.source.name(), table.options.condition());
  }
}
