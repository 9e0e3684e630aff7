package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a transform's rows to a table: with {@code table-output}, or else with SQL for each row.
 */
final class Writing {
  /** A column, and the field that fills it. */
  record Value(String column, String field) {}

  final Target table;
  final Rows input;
  final Bindings values;

  Writing(Target.Name name, Flow flow) {
    this(name.in(flow), flow);
  }

  Writing(Target table, Flow flow) {
    input = flow.input();
    this.table = table;
    values = new Bindings(input, table.database);
  }

  /** Returns whether the fields are unknown, and {@link #load} can do without them. */
  boolean needsNoFields() {
    return table.database.hasBooleans() && !input.areKnown();
  }

  /** Adds a {@code table-output}, with some more keys and values. No values mean every field. */
  Rows load(List<Value> written, @Nullable Object... more) {
    Map<String, Object> others = with(more);
    boolean retypes = others.containsKey("change-types");
    boolean unknown = !retypes && needsNoFields();
    boolean hasText = unknown;
    boolean hasTimes = unknown;
    Map<String, String> columns = new LinkedHashMap<>();
    for (Value value : written) {
      String source = value.field();
      if (!unknown) {
        HopField field = input.field(source);
        hasText |= field.type().type() == Type.TEXT;
        hasTimes |= field.type().isTime();
        source = retypes || !field.type().isTime() ? stored(field, value.column()) : field.name();
      }
      if (columns.put(table.database.stored(value.column()), source) != null) {
        throw new Refusal("two fields would fill the column " + value.column());
      }
    }
    boolean asTheyAre =
        unknown
            ? columns.isEmpty()
            : !others.containsKey("table-field")
                && input.nativeFields().size() == input.fields().size()
                && List.copyOf(columns.keySet()).equals(values.names())
                && List.copyOf(columns.values()).equals(values.names());
    Map<String, Object> settings =
        table.database.settings(
            "table",
            table.setting(),
            "columns",
            asTheyAre ? null : columns,
            "round",
            true,
            "empty-as-null",
            Rdbms.when(hasText),
            "convert-times",
            Rdbms.when(hasTimes && !retypes));
    settings.putAll(others);
    Rows stored = values.rows().then("table-output", settings);
    return asTheyAre ? stored : stored.usingOnlyNamedFields();
  }

  /** A column of dates that changes its type for a timestamp gains the time of day. */
  private String stored(HopField field, String column) {
    Type type = table.typeFor(field, column);
    boolean gainsTime = field.type() == HopType.TIMESTAMP && type == Type.DATE;
    return values.stored(field.name(), gainsTime ? null : type);
  }

  /**
   * Returns whether table-output finds the rows that some conditions do. It fits a key to its
   * column first, so one that is not whole could be rounded to another row's.
   */
  boolean findsBy(List<Condition> keys) {
    return Condition.areKeys(keys)
        && keys.stream().allMatch(key -> input.field(key.field()).type() == HopType.INTEGER);
  }

  /** Returns the setting {@code keys}. */
  List<String> keys(List<Condition> conditions) {
    return conditions.stream().map(key -> table.database.stored(key.column())).toList();
  }

  static List<Value> valuesOf(List<Condition> keys) {
    return keys.stream().map(key -> new Value(key.column(), key.field())).toList();
  }

  /** Returns whether a value is one of some keys, and is filled from the key's own field. */
  static boolean isKey(Value value, List<Condition> keys) {
    return keys.stream()
        .anyMatch(
            key ->
                key.column().equalsIgnoreCase(value.column())
                    && key.field().equalsIgnoreCase(value.field()));
  }

  /** Returns whether a key's column is given another value than the one by which it is found. */
  static boolean changesKey(List<Value> values, List<Condition> keys) {
    return values.stream()
        .anyMatch(
            value ->
                !isKey(value, keys)
                    && keys.stream()
                        .anyMatch(key -> key.column().equalsIgnoreCase(value.column())));
  }

  /** Adds a {@code sql} for each row, which may report a figure in a field. */
  Rows run(String sql, @Nullable Map<String, String> report) {
    return values
        .rows()
        .then("sql", table.database.settings("sql", sql, "run", "each-row", "report", report));
  }

  String where(List<Condition> conditions) {
    return Condition.where(conditions, table, this::bound);
  }

  String update(List<Value> changed, List<Condition> conditions) {
    return "update "
        + table.sql()
        + " set "
        + changed.stream()
            .map(value -> table.sql(value.column()) + " = " + bound(value.field(), value.column()))
            .collect(joining(", "))
        + where(conditions);
  }

  /** Returns the start of an insert, up to its values. */
  String insert(List<Value> written) {
    return written.stream()
        .map(value -> table.sql(value.column()))
        .collect(joining(", ", "insert into " + table.sql() + " (", ")"));
  }

  String listed(List<Value> written) {
    return written.stream()
        .map(value -> bound(value.field(), value.column()))
        .collect(joining(", "));
  }

  private String bound(String field, String column) {
    return values.of(field, table.typeFor(input.field(field), column));
  }
}
