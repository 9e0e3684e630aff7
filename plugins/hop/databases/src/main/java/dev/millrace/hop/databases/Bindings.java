package dev.millrace.hop.databases;

import dev.millrace.api.data.Type;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that a statement takes from each row, as Hop would send them. Those that are not plain
 * fields are added for the time being.
 */
final class Bindings {
  private final Rows input;
  private final Rdbms database;
  private final Map<HopField, String> added = new LinkedHashMap<>();

  Bindings(Rows input, Rdbms database) {
    this.input = input;
    this.database = database;
  }

  /** Returns what binds a field. */
  String of(String name) {
    return of(name, null);
  }

  /** Returns what binds a field that goes to a column of some type, if that is known. */
  String of(String name, @Nullable Type column) {
    HopField field = input.field(name);
    boolean isText = field.type().type() == Type.TEXT;
    return mark(
        isText || field.name().contains("\"")
            ? add(
                field.name(),
                field.type(),
                isText ? "nullif(" + field.sql() + ", '')" : field.sql())
            : stored(name, column));
  }

  /** Returns what binds the value of an expression. */
  String of(HopType type, String expression) {
    return mark(add("value", type, expression));
  }

  /** Returns what binds a field that is there already. */
  static String mark(String field) {
    return field.matches("[A-Za-z_]\\w*") ? ":" + field : ":\"" + field + "\"";
  }

  /** Returns the field that holds another's value as a column of some type keeps it. */
  String stored(String name, @Nullable Type column) {
    HopField field = input.field(name);
    if (database.sendsAsText(field) && (column == null || column == Type.TEXT)) {
      return add(field.name(), HopType.STRING, field.with(Format.NONE).asText());
    }
    return field.type().isTime() ? time(field, field.sql(), column) : field.name();
  }

  /** Returns the field that holds another's value converted to a column's type. */
  String converted(String name, Type column) {
    HopField field = input.field(name);
    HopType wanted = HopType.of(column);
    if (field.type().type() == column) {
      return column == Type.TEXT
          ? add(field.name(), wanted, "nullif(" + field.sql() + ", '')")
          : field.name();
    } else if (field.type().isNumeric() && wanted.isNumeric()) {
      return field.name();
    }
    return column == Type.DATE || column == Type.INSTANT
        ? time(field, field.to(HopType.TIMESTAMP), column)
        : add(field.name(), wanted, field.to(wanted));
  }

  private String time(HopField field, String value, @Nullable Type column) {
    return column == Type.DATE
        ? add(field.name(), HopType.DATE, "cast(" + value + " as date)")
        : column == Type.INSTANT
            ? add(field.name(), HopType.TIMESTAMP, "(" + value + ") at time zone 'UTC'")
            : field.name();
  }

  /** Returns the name of a field that has the value of an expression. */
  String add(String about, HopType type, String expression) {
    return added.entrySet().stream()
        .filter(entry -> entry.getValue().equals(expression))
        .map(entry -> entry.getKey().name())
        .findFirst()
        .orElseGet(
            () -> {
              String name = Rows.freeName("sql_" + about.replaceAll("\\W", "_"), names());
              added.put(new HopField(name, type), expression);
              return name;
            });
  }

  /** Returns the names of all the fields, once every value has been asked for. */
  List<String> names() {
    return Stream.concat(input.names().stream(), added.keySet().stream().map(HopField::name))
        .toList();
  }

  /** Returns the rows with all the values. */
  Rows rows() {
    return input.calculate(added);
  }

  /** Returns some later rows without what was added. */
  Rows without(Rows rows, String... others) {
    return rows.drop(
        Stream.concat(added.keySet().stream().map(HopField::name), Stream.of(others)).toList());
  }
}
