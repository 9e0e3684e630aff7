package dev.millrace.transforms.csvinput;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.transforms.csvinput.CsvInput.FieldType;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses one field's values into a column. It holds no state, so the copies share it. */
final class FieldParser {
  private final String name;
  private final Type type;
  private final Function<String, Object> notation;
  private final boolean hasFormat;
  private final byte point;

  /**
   * Checks a field's settings.
   *
   * @throws Refusal if they do not suit its type
   */
  FieldParser(String name, FieldType field, NumberNotation numbers) {
    this.name = name;
    type = field.type();
    boolean temporal = type == Type.DATE || type == Type.TIMESTAMP || type == Type.INSTANT;
    if (field.format() != null && !temporal) {
      throw new Refusal(name, about() + "only a date, a timestamp or an instant has a format");
    }
    if (field.zone() != null && type != Type.INSTANT) {
      throw new Refusal(name, about() + "only an instant has a zone");
    }
    notation =
        switch (type) {
          case INTEGER, NUMBER, DECIMAL -> text -> numbers.parse(type, text);
          case DATE, TIMESTAMP, INSTANT -> new TimeNotation(field)::parse;
          case TEXT, BOOLEAN, BINARY -> type::parse;
        };
    hasFormat = field.format() != null;
    point = numbers.point();
  }

  String name() {
    return name;
  }

  Type type() {
    return type;
  }

  /** Returns a column of a block. A bad value is null in it, and sets its row's fault. */
  Column parse(Block block, int column) {
    if (type == Type.TEXT) {
      return TextColumns.of(block, column);
    }
    Column.Builder values = Column.builder(type, block.rows());
    byte[] bytes = block.bytes();
    for (int row = 0; row < block.rows(); row++) {
      int start = block.start(row, column);
      int end = block.end(row, column);
      if (start == end) {
        addEmpty(values, RowScanner.isQuoted(bytes, start));
      } else if (hasFormat || !Shortcuts.add(type, point, values, bytes, start, end)) {
        values.addValue(parseSlowly(block, row, RowScanner.text(bytes, start, end)));
      }
    }
    return values.build();
  }

  private void addEmpty(Column.Builder values, boolean quoted) {
    values.addValue(quoted && type == Type.BINARY ? new byte[0] : null);
  }

  private @Nullable Object parseSlowly(Block block, int row, String text) {
    if (text.isBlank() || block.fault(row) != null) {
      return null;
    }
    try {
      return notation.apply(text.strip());
    } catch (IllegalArgumentException e) {
      block.setFault(row, about() + Failure.quote(text) + " is " + e.getMessage());
      return null;
    }
  }

  private String about() {
    return "field " + Failure.quote(name) + ": ";
  }
}
