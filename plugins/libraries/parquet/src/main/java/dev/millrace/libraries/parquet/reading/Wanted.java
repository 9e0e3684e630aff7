package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.Style;
import java.util.List;
import java.util.Map;

/** A field to read from every file, and how values of another type convert to it. */
record Wanted(String name, Type type, Style style) {
  static List<Wanted> named(Map<String, FieldType> fields) {
    return fields.entrySet().stream().map(each -> of(each.getKey(), each.getValue())).toList();
  }

  private static Wanted of(String name, FieldType given) {
    return new Wanted(name, given.type(), given.style(Style.STANDARD));
  }

  static List<Wanted> found(List<Field> fields) {
    return fields.stream()
        .map(field -> new Wanted(field.name(), field.type(), Style.STANDARD))
        .toList();
  }

  /** Returns what is known of values that were converted to it. */
  Field.Hints convertedHints() {
    return new Field.Hints(type == Type.TEXT ? null : style.format(), null, null);
  }
}
