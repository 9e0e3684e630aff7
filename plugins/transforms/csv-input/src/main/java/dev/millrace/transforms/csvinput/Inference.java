package dev.millrace.transforms.csvinput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.data.DecimalColumn;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Digits;
import dev.millrace.libraries.formats.NumberNotation;
import dev.millrace.libraries.formats.Words;
import dev.millrace.transforms.csvinput.CsvInput.Settings;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds, for each column, a type in which every value prints back as it is written. */
final class Inference {
  private static final int SPLIT_BYTES = 256 << 10;
  private static final int BLOCK_ROWS = 4096;
  private static final int LONGEST_TYPED = DecimalColumn.MAX_DIGITS + "-0.".length();
  private static final List<Type> CANDIDATES =
      List.of(Type.INTEGER, Type.DECIMAL, Type.DATE, Type.TIMESTAMP, Type.INSTANT, Type.BOOLEAN);

  /** Null while a column has shown no value. */
  private final @Nullable Type[] types;

  private final byte point;

  private Inference(int fields, NumberNotation numbers) {
    types = new Type[fields];
    point = numbers.point();
  }

  static List<Type> types(
      List<InputFile> files, Settings settings, List<String> names, NumberNotation numbers)
      throws IOException {
    Inference inference = new Inference(names.size(), numbers);
    for (InputFile file : files) {
      try (CsvFile csv = CsvFile.open(file, settings, names)) {
        inference.scan(csv);
      } catch (Failure endsTheRunToo) {
        // The run reports it, unless it meets a bad row first, which is then the likelier cause.
        break;
      }
    }
    return Arrays.stream(inference.types).map(type -> type == null ? Type.TEXT : type).toList();
  }

  private void scan(CsvFile csv) throws IOException {
    Block block = new Block(BLOCK_ROWS, SPLIT_BYTES);
    Split split;
    while (!allText() && (split = csv.next(SPLIT_BYTES)) != null) {
      block.load(split);
      while (block.advance()) {
        for (int field = 0; field < types.length; field++) {
          types[field] = widened(types[field], block, split.layout().columns()[field]);
        }
      }
    }
  }

  private boolean allText() {
    return Arrays.stream(types).allMatch(type -> type == Type.TEXT);
  }

  private @Nullable Type widened(@Nullable Type known, Block block, int column) {
    Type type = known;
    byte[] bytes = block.bytes();
    for (int row = 0; row < block.rows() && type != Type.TEXT; row++) {
      int start = block.start(row, column);
      int end = block.end(row, column);
      boolean isNull = start == end && !RowScanner.isQuoted(bytes, start);
      if (!isNull && (type == null || !printsBack(type, bytes, start, end, point))) {
        type = widened(type, bytes, start, end);
      }
    }
    return type;
  }

  private Type widened(@Nullable Type known, byte[] bytes, int start, int end) {
    for (Type candidate : CANDIDATES) {
      boolean holdsEarlier = known == null || (known == Type.INTEGER && candidate == Type.DECIMAL);
      if (holdsEarlier && printsBack(candidate, bytes, start, end, point)) {
        return candidate;
      }
    }
    return Type.TEXT;
  }

  /** Returns whether a value is of a type and prints as it stands, given its decimal point. */
  static boolean printsBack(Type type, byte[] bytes, int start, int end, byte point) {
    if (plainlyPrintsBack(type, bytes, start, end, point)) {
      return true;
    }
    if (end - start > LONGEST_TYPED) {
      return false;
    }
    String text = new String(bytes, start, end - start, UTF_8);
    try {
      if (type == Type.DECIMAL) {
        Object value = type.parse(text.replace((char) point, '.'));
        return type.print(value).replace('.', (char) point).equals(text);
      }
      return type.print(type.parse(text)).equals(text);
    } catch (IllegalArgumentException notOfTheType) {
      return false;
    }
  }

  private static boolean plainlyPrintsBack(
      Type type, byte[] bytes, int start, int end, byte point) {
    return switch (type) {
      case INTEGER -> isPlainWhole(bytes, start, end);
      case DECIMAL -> {
        int at = Words.indexOf(bytes, point, start, end);
        yield isPlainWhole(bytes, start, at) && (at == end || Digits.of(bytes, at + 1, end) >= 0);
      }
      case DATE -> end - start == Digits.DATE_LENGTH && isPlainDate(bytes, start);
      case TIMESTAMP ->
          end - start == Digits.TIMESTAMP_LENGTH
              && isPlainDate(bytes, start)
              && bytes[start + Digits.DATE_LENGTH] == 'T'
              && Digits.secondOfDay(bytes, start + Digits.DATE_LENGTH + 1) >= 0;
      default -> false;
    };
  }

  private static boolean isPlainWhole(byte[] bytes, int start, int end) {
    int first = bytes[start] == '-' ? start + 1 : start;
    return Digits.of(bytes, first, end) >= 0 && (bytes[first] != '0' || end - start == 1);
  }

  private static boolean isPlainDate(byte[] bytes, int start) {
    return bytes[start + 4] == '-' && Digits.epochDay(bytes, start) != Digits.NO_DAY;
  }
}
