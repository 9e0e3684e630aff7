package dev.millrace.libraries.formats;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.DecimalColumn;
import dev.millrace.api.data.Type;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How numbers are written: their decimal point, and what may group the digits before it. */
public final class NumberNotation {
  /** A point before the decimals, and no groups. */
  public static final NumberNotation STANDARD = new NumberNotation('.', "");

  private static final String SPACES = " \u00a0\u202f";
  private static final String APOSTROPHES = "'\u2019";
  private static final int LONGEST_GROUPED = 2 * DecimalColumn.MAX_DIGITS;

  private final char point;

  /** What is written between groups of digits, which may be nothing. */
  private final String thousands;

  /** Any one of these is read as grouping digits. */
  private final String groupers;

  private NumberNotation(char point, String thousands) {
    this.point = point;
    this.thousands = thousands;
    this.groupers = thousands.isEmpty() ? "" : groupers(thousands);
  }

  /**
   * Returns the notation that the settings {@code decimal-separator} and {@code
   * thousands-separator} describe.
   *
   * @throws Refusal if they describe none
   */
  public static NumberNotation of(@Nullable String decimal, @Nullable String thousands) {
    String usual = ".".equals(thousands) ? "," : ".";
    String point = decimal == null ? usual : decimal;
    if (!point.equals(".") && !point.equals(",")) {
      throw new Refusal("decimal-separator", "decimal-separator must be \".\" or \",\"");
    }
    if (point.equals(thousands)) {
      throw new Refusal(
          "thousands-separator", "thousands-separator must differ from decimal-separator");
    }
    return new NumberNotation(point.charAt(0), thousands == null ? "" : thousands);
  }

  private static String groupers(String thousands) {
    for (String alike : List.of(",", ".", SPACES, APOSTROPHES)) {
      if (thousands.length() == 1 && alike.contains(thousands)) {
        return alike;
      }
    }
    throw new Refusal(
        "thousands-separator", "thousands-separator must be \",\", \".\", \"'\" or \" \"");
  }

  static boolean covers(Type type) {
    return type == Type.INTEGER || type == Type.NUMBER || type == Type.DECIMAL;
  }

  /** Returns the character before the decimals. */
  public byte point() {
    return (byte) point;
  }

  boolean isStandard() {
    return point == '.' && thousands.isEmpty();
  }

  /** Returns the separators for a format, which itself says whether digits are grouped. */
  DecimalFormatSymbols symbols() {
    DecimalFormatSymbols symbols = new DecimalFormatSymbols(Locale.ROOT);
    char usual = point == '.' ? ',' : '.';
    symbols.setDecimalSeparator(point);
    symbols.setGroupingSeparator(thousands.isEmpty() ? usual : thousands.charAt(0));
    return symbols;
  }

  /** Rewrites what {@link Type#print} gave for a number. */
  String respell(String standard) {
    StringBuilder text = new StringBuilder(standard.replace('.', point));
    int first = standard.startsWith("-") ? 1 : 0;
    for (int at = digitsEnd(standard, first) - 3; at > first; at -= 3) {
      text.insert(at, thousands);
    }
    return text.toString();
  }

  /** Parses like {@link Type#parse}; a message names the settings that could settle the value. */
  Object parse(Type type, String text) {
    String plain = ungrouped(text);
    if (point == ',' && plain.contains(".")) {
      throw new IllegalArgumentException(
          "not a number whose `decimal-separator` is \",\"; a point can only be a"
              + " `thousands-separator`, before three digits");
    }
    try {
      return type.parse(plain.replace(point, '.'));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(e.getMessage() + remedy(type, plain), e);
    }
  }

  /** Drops the group separators if they stand as in 1,234,567 or 12,34,567. */
  private String ungrouped(String text) {
    if (groupers.isEmpty() || text.length() > LONGEST_GROUPED) {
      return text;
    }
    StringBuilder plain = new StringBuilder();
    int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    int end = digitsEnd(text, at);
    if (end == at || end - at > 3 || text.charAt(at) == '0') {
      return text;
    }
    plain.append(text, 0, end);
    while (end < text.length() && groupers.indexOf(text.charAt(end)) >= 0) {
      at = end + 1;
      end = digitsEnd(text, at);
      if (end - at != 2 && end - at != 3) {
        return text;
      }
      plain.append(text, at, end);
    }
    return end - at == 3 ? plain.append(text, end, text.length()).toString() : text;
  }

  private static int digitsEnd(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }

  private static String remedy(Type type, String text) {
    String marks = ",." + SPACES + APOSTROPHES;
    boolean marked = text.chars().anyMatch(c -> marks.indexOf(c) >= 0);
    if (!marked
        || text.endsWith("-")
        || !text.chars().allMatch(c -> (marks + "+-0123456789").indexOf(c) >= 0)) {
      return "";
    }
    return type == Type.INTEGER
        ? "; set `thousands-separator` if its digits are grouped, or read it as a decimal"
        : "; say how it is written with `decimal-separator` and `thousands-separator`";
  }
}
