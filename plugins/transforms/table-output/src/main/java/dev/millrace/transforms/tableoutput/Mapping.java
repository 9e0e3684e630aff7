package dev.millrace.transforms.tableoutput;

import dev.millrace.api.Input;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.libraries.databases.Access;
import dev.millrace.libraries.databases.Dialect;
import dev.millrace.libraries.databases.table.Catalog;
import dev.millrace.libraries.databases.table.Fit;
import dev.millrace.libraries.databases.table.Table;
import dev.millrace.libraries.databases.table.TableColumn;
import dev.millrace.transforms.tableoutput.TableOutput.Mode;
import dev.millrace.transforms.tableoutput.TableOutput.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Which field goes to which column of a table.
 *
 * @param slots the columns that are written or matched
 */
record Mapping(Table table, Settings settings, List<Slot> slots) {
  Mode mode() {
    return settings.mode();
  }

  /**
   * One column, and what fills it.
   *
   * @param index its place among the slots
   * @param field the field's place in the input
   */
  record Slot(
      int index, int field, TableColumn column, Fit fit, boolean isKey, boolean insertOnly) {}

  /**
   * What the settings ask for, before the table is known.
   *
   * @param table as the user names it, but no longer than the database keeps it; so are columns
   * @param sources for each column, its field's place in the input
   * @param keys spelt as in the sources, as is {@code insertOnly}
   */
  record Wishes(
      Settings settings,
      String table,
      List<Field> fields,
      Map<String, Integer> sources,
      Set<String> keys,
      Set<String> insertOnly) {
    static Wishes of(Settings settings, Input input) {
      Map<String, Integer> sources = new LinkedHashMap<>();
      settings.columns().forEach((column, field) -> sources.put(column, indexOf(field, input)));
      if (sources.isEmpty()) {
        input.fields().forEach(field -> sources.put(field.name(), sources.size()));
        sources.remove(settings.tableField());
      }
      if (sources.isEmpty()) {
        throw new Refusal("from", "the rows have no fields to write");
      }
      Set<String> keys = spelt(settings.keys(), sources, "key column");
      if (settings.mode() == Mode.DELETE) {
        sources.keySet().retainAll(keys);
      } else if (settings.mode() == Mode.UPDATE && keys.size() == sources.size()) {
        throw new Refusal("keys", "every column is a key, so update has nothing to change");
      }
      Set<String> insertOnly = spelt(settings.insertOnly(), sources, "column");
      return new Wishes(settings, settings.table(), input.fields(), sources, keys, insertOnly);
    }

    /** A field that comes from a table has the case that its database likes. */
    private static int indexOf(String field, Input input) {
      return input.indexOf(
          Catalog.match(field, input.fields(), Field::name).map(Field::name).orElse(field));
    }

    /** Returns them with each name as a database keeps it. */
    Wishes storedBy(Access access) {
      Map<String, String> stored = new HashMap<>();
      Map<String, Integer> columns = new LinkedHashMap<>();
      sources.forEach(
          (name, source) -> {
            String column = LongNames.stored(access, name);
            stored.put(name, column);
            if (columns.put(column, source) != null) {
              throw new Refusal(
                  name,
                  "PostgreSQL cuts the names of two columns to \"%s\"; give them shorter ones, with columns"
                      .formatted(column));
            }
          });
      return new Wishes(
          settings,
          settings.tableField() == null
              ? LongNames.storedTable(access, settings.table())
              : settings.table(),
          fields,
          columns,
          renamed(keys, stored),
          renamed(insertOnly, stored));
    }

    private static Set<String> renamed(Set<String> columns, Map<String, String> names) {
      return columns.stream()
          .map(column -> names.getOrDefault(column, column))
          .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Returns the field that fills one of the sources. */
    Field field(String column) {
      return fields.get(Objects.requireNonNull(sources.get(column)));
    }

    /** Returns the columns that are written and that a table does not have. */
    List<String> lackedBy(Table table) {
      return sources.keySet().stream().filter(name -> table.findColumn(name).isEmpty()).toList();
    }

    private static Set<String> spelt(
        List<String> columns, Map<String, Integer> sources, String role) {
      Set<String> keys = new LinkedHashSet<>();
      for (String key : columns) {
        keys.add(
            Catalog.match(key, List.copyOf(sources.keySet()), name -> name)
                .orElseThrow(
                    () ->
                        new Refusal(
                            key,
                            "no field fills the %s \"%s\"; %s"
                                .formatted(role, key, Refusal.suggest(key, sources.keySet())))));
      }
      return keys;
    }

    /** Returns the mapping, or refuses if the fields do not suit the table. */
    Mapping onto(Table table, Dialect dialect) {
      List<Slot> slots = new ArrayList<>();
      sources.forEach(
          (name, source) -> {
            TableColumn column = column(table, name, keys.contains(name));
            if (slots.stream().anyMatch(slot -> slot.column().equals(column))) {
              throw new Refusal(name, "two fields would fill the column " + column.name());
            }
            Fit fit =
                new Fit(
                    fields.get(source), column, dialect, settings.round(), settings.convertTimes());
            slots.add(
                new Slot(
                    slots.size(),
                    source,
                    column,
                    fit,
                    keys.contains(name),
                    insertOnly.contains(name)));
          });
      return new Mapping(table, settings, List.copyOf(slots));
    }

    private TableColumn column(Table table, String name, boolean isKey) {
      String remedy = " (columns says which fields are written, and where)";
      TableColumn column =
          table.findColumn(name).orElseThrow(() -> new Refusal(name, table.lacks(name) + remedy));
      if (column.filling() == TableColumn.Filling.GENERATED
          && !(isKey && settings.mode().onlyMatches())) {
        throw new Refusal(name, "the database computes the column " + column.name() + remedy);
      }
      return column;
    }
  }

  List<Slot> keys() {
    return slots.stream().filter(Slot::isKey).toList();
  }

  /** Returns the columns that change in a row that is there. */
  List<Slot> others() {
    return slots.stream().filter(slot -> !slot.isKey() && !slot.insertOnly()).toList();
  }

  Set<String> keyNames() {
    return keys().stream().map(slot -> slot.column().name()).collect(Collectors.toSet());
  }

  /** Returns whether no column that a new row needs is left out. */
  boolean isComplete() {
    return table.columns().stream()
        .filter(column -> column.filling() == TableColumn.Filling.REQUIRED)
        .allMatch(column -> slots.stream().anyMatch(slot -> slot.column().equals(column)));
  }

  /** Returns a pattern filled in with the quoted name of each column. */
  static String each(List<Slot> slots, String pattern, String separator) {
    return slots.stream()
        .map(slot -> String.format(Locale.ROOT, pattern, slot.column().sql(), slot.index()))
        .collect(Collectors.joining(separator));
  }

  /** Returns the table's name and the list of columns, as an insert has them. */
  String target() {
    return table.sql() + " (" + each(slots, "%s", ", ") + ")";
  }
}
