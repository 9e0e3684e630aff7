package dev.millrace.transforms.jsonoutput;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.DecimalColumn;
import dev.millrace.api.data.DoubleColumn;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.Type;
import tools.jackson.core.JsonGenerator;

/** Writes values as {@link Type#print} spells them: bare if JSON has the type, else as strings. */
final class Values {
  /** Holds a compact decimal with its sign, its point and a zero before that. */
  private final char[] digits = new char[24];

  void write(Column column, int row, JsonGenerator json) {
    if (column.isNull(row)) {
      json.writeNull();
      return;
    }
    switch (column.type()) {
      case TEXT -> {
        BytesColumn texts = (BytesColumn) column;
        json.writeUTF8String(texts.data(), texts.start(row), texts.length(row));
      }
      case INTEGER -> json.writeNumber(((LongColumn) column).getLong(row));
      case BOOLEAN -> json.writeBoolean(((LongColumn) column).getLong(row) != 0);
      case DECIMAL -> writeDecimal((DecimalColumn) column, row, json);
      case NUMBER -> {
        if (Double.isFinite(((DoubleColumn) column).getDouble(row))) {
          json.writeNumber(print(column, row));
        } else {
          json.writeString(print(column, row));
        }
      }
      case DATE, TIMESTAMP, INSTANT, BINARY -> json.writeString(print(column, row));
    }
  }

  private void writeDecimal(DecimalColumn column, int row, JsonGenerator json) {
    if (!column.isCompact(row)) {
      json.writeNumber(print(column, row));
      return;
    }
    int scale = column.scale(row);
    int at = digits.length;
    long rest = column.unscaled(row);
    for (int place = 0; rest != 0 || place <= scale; place++, rest /= 10) {
      if (place == scale && scale > 0) {
        digits[--at] = '.';
      }
      digits[--at] = (char) ('0' + Math.abs(rest % 10));
    }
    if (column.unscaled(row) < 0) {
      digits[--at] = '-';
    }
    json.writeNumber(digits, at, digits.length - at);
  }

  private static String print(Column column, int row) {
    return column.type().print(requireNonNull(column.get(row)));
  }
}
