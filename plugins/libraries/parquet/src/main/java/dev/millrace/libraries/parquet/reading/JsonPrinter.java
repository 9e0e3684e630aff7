package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import java.util.HexFormat;

/** Writes single values as JSON. */
final class JsonPrinter {
  private JsonPrinter() {}

  /** What JSON has no form for, such as a date or NaN, becomes a string. */
  static void append(StringBuilder json, Column column, int row) {
    Object value = column.get(row);
    if (value == null) {
      json.append("null");
      return;
    }
    String text = column.type().print(value);
    boolean bare =
        value instanceof Double number
            ? Double.isFinite(number)
            : value instanceof Number || value instanceof Boolean;
    if (bare) {
      json.append(text);
    } else {
      quote(json, text);
    }
  }

  static void quote(StringBuilder json, String text) {
    json.append('"');
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      switch (next) {
        case '"', '\\' -> json.append('\\').append(next);
        case '\n' -> json.append("\\n");
        case '\r' -> json.append("\\r");
        case '\t' -> json.append("\\t");
        default -> {
          if (next < ' ') {
            json.append("\\u").append(HexFormat.of().toHexDigits(next));
          } else {
            json.append(next);
          }
        }
      }
    }
    json.append('"');
  }
}
