package dev.millrace.transforms.tableoutput;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.postgresql.copy.CopyIn;

/** Rows as COPY takes them: binary if every column's binary form is known, and otherwise text. */
final class CopyRows {
  private final byte[] bytes;
  private final int[] starts;

  /** Takes the start of each row, and then the end of the last. */
  CopyRows(byte[] bytes, int[] starts) {
    this.bytes = bytes;
    this.starts = starts;
  }

  static CopyRows of(Mapping mapping, List<Column> values) {
    return BinaryRows.suit(mapping) ? BinaryRows.encode(mapping, values) : asText(values);
  }

  void send(CopyIn copy, int from, int to) throws SQLException {
    copy.writeToCopy(bytes, starts[from], starts[to] - starts[from]);
  }

  private static CopyRows asText(List<Column> values) {
    DateTimeFormatter times =
        new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR_OF_ERA, 4, 10, SignStyle.NORMAL)
            .appendPattern("-MM-dd[ HH:mm:ss.SSSSSS][x] ")
            .appendText(ChronoField.ERA, Map.of(0L, "BC", 1L, "AD"))
            .toFormatter(Locale.ROOT);
    int[] starts = new int[values.get(0).size() + 1];
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int row = 0; row < starts.length - 1; row++) {
      StringJoiner line = new StringJoiner("\t", "", "\n");
      for (Column column : values) {
        Object value = column.get(row);
        line.add(value == null ? "\\N" : print(column.type(), value, times));
      }
      bytes.writeBytes(line.toString().getBytes(StandardCharsets.UTF_8));
      starts[row + 1] = bytes.size();
    }
    return new CopyRows(bytes.toByteArray(), starts);
  }

  private static String print(Type type, Object value, DateTimeFormatter times) {
    return switch (type) {
      case TEXT ->
          ((String) value)
              .replace("\\", "\\\\")
              .replace("\t", "\\t")
              .replace("\n", "\\n")
              .replace("\r", "\\r");
      case BINARY -> "\\\\x" + HexFormat.of().formatHex((byte[]) value);
      case DATE -> times.format((LocalDate) value);
      case TIMESTAMP -> times.format((LocalDateTime) value);
      case INSTANT -> times.format(((Instant) value).atOffset(ZoneOffset.UTC));
      default -> type.print(value);
    };
  }
}
