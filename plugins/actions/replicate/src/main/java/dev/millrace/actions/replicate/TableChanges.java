package dev.millrace.actions.replicate;

import static java.util.stream.Collectors.joining;

import dev.millrace.actions.replicate.SqlType.Family;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.databases.table.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How a table of the target must change to take the source's rows. */
final class TableChanges {
  final TableDefinition existing;

  /** The columns that are written, each with the type that it will have. */
  final List<ValueMapping> mappings = new ArrayList<>();

  /** By the target's names. */
  final List<String> key;

  private final TableCopy table;
  private final ReplicateAction.RemovedColumns rule;
  private final List<ColumnDefinition> added = new ArrayList<>();
  private final List<ColumnDefinition> removed;
  private final Map<String, ColumnDefinition> widened = new HashMap<>();

  /** Changes nothing yet, and fails where a change would lose something. */
  TableChanges(
      TableCopy table,
      List<ColumnDefinition> wanted,
      TableDefinition existing,
      ReplicateAction.RemovedColumns rule) {
    this.table = table;
    this.existing = existing;
    this.rule = rule;
    removed = new ArrayList<>(existing.columns());
    List<String> names = table.definition().names();
    for (int at = 0; at < wanted.size(); at++) {
      ColumnDefinition source = table.definition().columns().get(at);
      Optional<ColumnDefinition> found =
          existing
              .find(source.name())
              .filter(each -> each.name().equals(source.name()) || !names.contains(each.name()));
      if (found.isEmpty() || !removed.remove(found.get())) {
        added.add(wanted.get(at));
        mappings.add(new ValueMapping(source, wanted.get(at).required(false)));
      } else if (!found.get().generated()) {
        SqlType type = typeFor(source, wanted.get(at).type(), found.get());
        mappings.add(new ValueMapping(source, found.get().typed(type)));
      }
    }
    removed.removeIf(ColumnDefinition::generated);
    checkRemoved();
    key = chooseKey();
  }

  private SqlType typeFor(ColumnDefinition source, SqlType wanted, ColumnDefinition column) {
    SqlType present = column.type();
    String name = Failure.quote(column.name());
    boolean holdsAnyText = present.is(Family.TEXT) && present.size() == 0 && !wanted.isBytes();
    boolean saysNothing = source.type().is(Family.ANY) && !wanted.is(Family.ANY);
    if (present.covers(wanted) || holdsAnyText || saysNothing) {
      // SQLite's types cover each other whatever their limits.
      boolean isShorter =
          wanted.is(Family.VARCHAR, Family.DECIMAL)
              && wanted.size() > 0
              && (present.size() == 0 || wanted.size() < present.size());
      if ((isShorter || !wanted.covers(present)) && !saysNothing) {
        table.notes.add(
            "%s is %s in the source, narrower than the target's %s, which stays"
                .formatted(name, source.shown(), present));
      }
      return present;
    }
    SqlType wider = wanted;
    if (present.is(Family.DECIMAL) && wanted.is(Family.DECIMAL) && !wanted.covers(present)) {
      int scale = Math.max(present.scale(), wanted.scale());
      int digits = Math.max(present.wholeDigits(), wanted.wholeDigits()) + scale;
      wider = TypeNames.parse(present.database(), "decimal(" + digits + "," + scale + ")");
    }
    if (!wider.covers(present)) {
      throw new Failure(
          "the column %s is %s in the source, and %s in the target; drop it there to have it made anew, or say types: {%s: %s} to convert the values"
              .formatted(name, source.shown(), present, name, Failure.quote(present.toString())));
    }
    widened.put(column.name(), column);
    table.notes.add("%s is widened from %s to %s".formatted(name, present, wider));
    return wider;
  }

  private void checkRemoved() {
    if (!removed.isEmpty() && rule == ReplicateAction.RemovedColumns.FAIL) {
      throw new Failure(
          "the target has %s, which the source no longer gives; %sset removed-columns to keep or drop"
              .formatted(
                  listed(removed),
                  added.isEmpty()
                      ? ""
                      : "if %s is its new name, rename it in the target too; or else "
                          .formatted(listed(added))));
    }
  }

  private static String listed(List<ColumnDefinition> columns) {
    return (columns.size() == 1 ? "the column " : "the columns ")
        + columns.stream().map(each -> Failure.quote(each.name())).collect(joining(", "));
  }

  private List<String> chooseKey() {
    Map<String, String> written = new HashMap<>();
    mappings.forEach(each -> written.put(each.source.name(), each.target.name()));
    List<String> own = table.definition().key();
    if (own.isEmpty()) {
      return written.values().containsAll(existing.key()) ? existing.key() : List.of();
    }
    List<String> wanted = own.stream().map(name -> written.getOrDefault(name, name)).toList();
    if (!written.keySet().containsAll(own)
        || !(existing.key().isEmpty()
            || Set.copyOf(existing.key()).equals(Set.copyOf(wanted))
            || (!table.options.keys().isEmpty()
                && added.stream().noneMatch(each -> own.contains(each.name()))))) {
      throw new Failure(
          "its key is %s in the source, and %s in the target; drop that key or that table there"
              .formatted(own, existing.key()));
    }
    return wanted;
  }

  /** Returns the columns that are written. */
  List<ColumnDefinition> columns() {
    return mappings.stream().map(each -> each.target).toList();
  }

  /** Returns whether rows are matched one by one. If not, they are all replaced. */
  boolean isMatched() {
    return !key.isEmpty() && !existing.key().isEmpty();
  }

  /** Returns whether the target has values that the source cannot give it again. */
  boolean keepsColumns() {
    return !removed.isEmpty() && rule == ReplicateAction.RemovedColumns.KEEP;
  }

  /** Fails if replacing all the rows would lose something. */
  void checkMatching(boolean cascades) {
    if (!isMatched() && (keepsColumns() || cascades || table.options.keepsDeleted())) {
      throw new Failure(
          "the target's table has no primary key, so all its rows would be replaced, and %s would be lost; give it one"
              .formatted(
                  keepsColumns()
                      ? "the values of " + listed(removed)
                      : cascades ? "rows that refer to them" : "the deleted ones"));
    }
  }

  /** Returns whether old rows may need new values too. */
  boolean affectsAllRows() {
    return !added.isEmpty() || !widened.isEmpty();
  }

  /**
   * Makes the changes that must come before the rows, and returns the written columns as the table
   * has them for now.
   *
   * @param nulled the columns in which a bad value has become null
   */
  List<ColumnDefinition> begin(DatabaseTables target, TableName name, Set<String> nulled)
      throws SQLException {
    List<ColumnDefinition> stored = new ArrayList<>();
    for (ValueMapping mapping : mappings) {
      ColumnDefinition column = mapping.target;
      ColumnDefinition old = widened.get(column.name());
      if (old != null) {
        widen(target, name, old, column.type());
      }
      if (column.notNull()
          && !isRequired(mapping, nulled)
          && !existing.key().contains(column.name())) {
        target.require(name, column.required(false));
        table.notes.add(Failure.quote(column.name()) + " now takes nulls in the target");
      }
      stored.add(isAdded(column) ? target.add(name, column) : column);
    }
    for (ColumnDefinition column : removed) {
      if (column.notNull() && !existing.key().contains(column.name()) && !column.hasDefault()) {
        target.require(name, column.required(false));
      }
    }
    return stored;
  }

  private static void widen(
      DatabaseTables target, TableName name, ColumnDefinition old, SqlType type) {
    try {
      target.widen(name, old, type);
    } catch (SQLException e) {
      String column = Failure.quote(old.name());
      throw new Failure(
          "the target cannot widen the column %s to %s: %s; drop what is in the way for one run, or say types: {%1$s: %s} to keep its type"
              .formatted(
                  column,
                  type,
                  String.valueOf(e.getMessage()).replaceAll("\\s+", " "),
                  Failure.quote(old.type().toString())));
    }
  }

  private boolean isAdded(ColumnDefinition column) {
    return added.stream().anyMatch(each -> each.name().equals(column.name()));
  }

  private static boolean isRequired(ValueMapping mapping, Set<String> nulled) {
    return mapping.source.notNull() && !nulled.contains(mapping.target.name());
  }

  /** Makes the changes that must follow the rows. */
  void finish(DatabaseTables target, TableName name, Set<String> nulled) throws SQLException {
    target.publishColumns(name, added);
    if (!added.isEmpty()) {
      table.notes.add("added " + listed(added));
      table.noteTypes(added);
    }
    if (keepsColumns()) {
      table.notes.add("kept " + listed(removed) + ", which the source no longer gives");
    } else if (!removed.isEmpty()) {
      for (ColumnDefinition column : removed) {
        target.alter(name, "drop column " + target.quote(column.name()));
      }
      table.notes.add("dropped " + listed(removed));
    }
    for (ValueMapping mapping : mappings) {
      ColumnDefinition column = mapping.target;
      // SQLite's key may take nulls by its declaration, and has been given none.
      if (isRequired(mapping, nulled)
          && !column.notNull()
          && !existing.key().contains(column.name())
          && !target.hasRow(existing.rows(), "t." + target.quote(column.name()) + " is null")) {
        target.require(name, column.required(true));
      }
    }
    if (existing.key().isEmpty() && !key.isEmpty()) {
      target.addKey(name, key);
    }
  }
}
