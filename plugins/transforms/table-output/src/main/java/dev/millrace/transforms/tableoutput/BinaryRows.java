package dev.millrace.transforms.tableoutput;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.DecimalColumn;
import dev.millrace.api.data.DoubleColumn;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.TimeColumn;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.databases.table.TableColumn;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Writes the binary format of COPY, which spares the server all parsing. A row is its count of
 * values, and a value is its length, or -1 for null, and its bytes. It goes a column at a time, so
 * that each loop is small and handles one type.
 */
final class BinaryRows {
  private static final Set<String> SENT_AS_TEXT = Set.of("json", "jsonb", "enum");
  private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
  private static final long EPOCH_SECOND = EPOCH_DAY * 86_400;
  private static final int LENGTH = Integer.BYTES;

  private final byte[] bytes;

  /** For each row, where its next value goes. */
  private final int[] next;

  private BinaryRows(byte[] bytes, int[] next) {
    this.bytes = bytes;
    this.next = next;
  }

  static boolean suit(Mapping mapping) {
    return mapping.slots().stream()
        .map(Mapping.Slot::column)
        .allMatch(column -> column.type() != null || SENT_AS_TEXT.contains(column.typeName()));
  }

  /** Returns the signature, no flags, and an empty extension. */
  static byte[] header() {
    return "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);
  }

  static CopyRows encode(Mapping mapping, List<Column> given) {
    int size = given.get(0).size();
    int[] starts = new int[size + 1];
    List<Column> values = new ArrayList<>();
    int[] widths = new int[given.size()];
    for (Mapping.Slot slot : mapping.slots()) {
      Column column = given.get(slot.index());
      values.add(column instanceof DecimalColumn decimals ? Numerics.encode(decimals) : column);
      widths[slot.index()] = width(slot.column());
      measure(values.get(slot.index()), widths[slot.index()], starts);
    }
    for (int row = 0; row < size; row++) {
      starts[row + 1] += starts[row] + Short.BYTES + LENGTH * values.size();
    }
    BinaryRows rows = new BinaryRows(new byte[starts[size]], Arrays.copyOf(starts, size));
    rows.count(values.size());
    for (int slot = 0; slot < widths.length; slot++) {
      if (values.get(slot) instanceof BytesColumn strings) {
        rows.strings(strings, widths[slot]);
      } else {
        rows.words(values.get(slot), widths[slot]);
      }
    }
    return new CopyRows(rows.bytes, starts);
  }

  /** Returns the bytes of a fixed value, or those that come before a varying one. */
  private static int width(TableColumn column) {
    return switch (column.typeName()) {
      case "bool", "jsonb" -> 1;
      case "int2" -> Short.BYTES;
      case "int4", "float4", "date" -> Integer.BYTES;
      case "int8", "float8", "timestamp", "timestamptz" -> Long.BYTES;
      default -> 0;
    };
  }

  private static void measure(Column values, int width, int[] sizes) {
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row)) {
        sizes[row + 1] += width + (values instanceof BytesColumn varying ? varying.length(row) : 0);
      }
    }
  }

  private void count(int values) {
    for (int row = 0; row < next.length; row++) {
      bytes[next[row]++] = (byte) (values >> Byte.SIZE);
      bytes[next[row]++] = (byte) values;
    }
  }

  /** The one byte that may come first is jsonb's version. */
  private void strings(BytesColumn values, int prefix) {
    for (int row = 0; row < next.length; row++) {
      int length = values.isNull(row) ? -1 : prefix + values.length(row);
      int at = putInt(next[row], length);
      if (length > 0) {
        bytes[at] = 1;
        System.arraycopy(values.data(), values.start(row), bytes, at + prefix, length - prefix);
        at += length;
      }
      next[row] = at;
    }
  }

  private void words(Column values, int width) {
    for (int row = 0; row < next.length; row++) {
      if (values.isNull(row)) {
        next[row] = putInt(next[row], -1);
        continue;
      }
      int at = putInt(next[row], width);
      long word = word(values, row, width);
      switch (width) {
        case Long.BYTES -> putInt(putInt(at, (int) (word >> Integer.SIZE)), (int) word);
        case Integer.BYTES -> putInt(at, (int) word);
        default -> {
          bytes[at] = (byte) (word >> Byte.SIZE);
          bytes[at + width - 1] = (byte) word;
        }
      }
      next[row] = at + width;
    }
  }

  private static long word(Column values, int row, int width) {
    if (values instanceof LongColumn longs) {
      return longs.getLong(row) - (values.type() == Type.DATE ? EPOCH_DAY : 0);
    }
    if (values instanceof TimeColumn times) {
      return (times.epochSecond(row) - EPOCH_SECOND) * 1_000_000 + times.nano(row) / 1_000;
    }
    double number = ((DoubleColumn) values).getDouble(row);
    return width == Float.BYTES
        ? Float.floatToIntBits((float) number)
        : Double.doubleToLongBits(number);
  }

  private int putInt(int at, int value) {
    bytes[at] = (byte) (value >> 24);
    bytes[at + 1] = (byte) (value >> 16);
    bytes[at + 2] = (byte) (value >> 8);
    bytes[at + 3] = (byte) value;
    return at + Integer.BYTES;
  }
}
