package dev.millrace.transforms.csvinput;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.FieldType;
import dev.millrace.libraries.formats.NumberNotation;
import dev.millrace.libraries.formats.Parser;
import org.jspecify.annotations.Nullable;

/** Parses one field's values into a column. It holds no state, so the copies share it. */
final class FieldParser {
  private final String name;
  private final Type type;
  private final Parser parser;

  /**
   * Checks a field's settings.
   *
   * @throws Refusal if they do not suit its type
   */
  FieldParser(String name, FieldType field, NumberNotation numbers) {
    this.name = name;
    type = field.type();
    parser = field.parser(name, numbers);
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
      } else if (!parser.addIfUsual(values, bytes, start, end)) {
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
      return parser.parse(text);
    } catch (IllegalArgumentException e) {
      block.setFault(row, about() + Failure.quote(text) + " is " + e.getMessage());
      return null;
    }
  }

  private String about() {
    return "field " + Failure.quote(name) + ": ";
  }
}
