package dev.millrace.transforms.jsoninput;

import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.Digits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses types that lose nothing of a value. */
final class Types {
  private static final List<Type> TIMES = List.of(Type.DATE, Type.TIMESTAMP, Type.INSTANT);
  private static final int SAFE_DIGITS = 18;
  private static final int LONGEST_TIME = 40;

  private Types() {}

  /**
   * Returns the narrowest type of a scalar, or null for a null.
   *
   * @param known the type of the values before it, which is the only one besides text that a string
   *     is tried as
   */
  static @Nullable Type of(Cell cell, @Nullable Type known) {
    return switch (cell.kind()) {
      case MISSING, NULL -> null;
      case BOOLEAN -> Type.BOOLEAN;
      case NUMBER -> ofNumber(cell);
      case STRING -> cell.length() > LONGEST_TIME ? Type.TEXT : ofString(cell, known);
      case JSON -> Type.TEXT;
    };
  }

  /** Returns the type that holds the values of two. Null stands for no values. */
  static @Nullable Type common(@Nullable Type one, @Nullable Type other) {
    if (one == null || other == null || one == other) {
      return one == null ? other : one;
    }
    return isExact(one) && isExact(other) ? Type.DECIMAL : Type.TEXT;
  }

  private static boolean isExact(Type type) {
    return type == Type.INTEGER || type == Type.DECIMAL;
  }

  private static Type ofNumber(Cell cell) {
    byte[] bytes = cell.bytes();
    boolean whole = true;
    boolean plain = cell.length() <= SAFE_DIGITS;
    boolean zero = true;
    for (int at = 0; at < cell.length(); at++) {
      whole &= bytes[at] != '.' && bytes[at] <= '9';
      plain &= bytes[at] <= '9';
      zero &= bytes[at] <= '0';
    }
    if (zero && bytes[0] == '-') {
      return Type.TEXT;
    }
    if (whole && (plain || parse(Type.INTEGER, cell.text()) != null)) {
      return Type.INTEGER;
    }
    return plain || parse(Type.DECIMAL, cell.text()) != null ? Type.DECIMAL : Type.TEXT;
  }

  private static Type ofString(Cell cell, @Nullable Type known) {
    if (known == Type.DATE
        && cell.length() == Digits.DATE_LENGTH
        && cell.bytes()[4] == '-'
        && Digits.epochDay(cell.bytes(), 0) != Digits.NO_DAY) {
      return known;
    }
    String text = cell.text();
    for (Type type : TIMES) {
      Object value = known == null || known == type ? parse(type, text) : null;
      if (value != null && type.print(value).equals(text)) {
        return type;
      }
    }
    return Type.TEXT;
  }

  private static @Nullable Object parse(Type type, String text) {
    try {
      return type.parse(text);
    } catch (IllegalArgumentException notOfTheType) {
      return null;
    }
  }
}
