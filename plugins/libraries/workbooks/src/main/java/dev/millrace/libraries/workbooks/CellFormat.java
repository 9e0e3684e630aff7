package dev.millrace.libraries.workbooks;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.jspecify.annotations.Nullable;

/**
 * What a cell's number format says about its number.
 *
 * @param digits the fewest digits that it shows before the point, as 00000 does for a postcode
 * @param decimals the fewest digits that it shows after the point
 * @param marksRow whether it is the one by which excel-output marks a row that shows nothing
 */
public record CellFormat(Kind kind, int digits, int decimals, boolean marksRow) {
  public enum Kind {
    NUMBER,
    DATE,
    DATE_AND_TIME,
    TIME,
    DURATION
  }

  static final CellFormat GENERAL = new CellFormat(Kind.NUMBER, 0, 0, false);
  static final long DAY_MILLIS = 86_400_000;

  private static final String ROW_MARK = "General;\\-General;General;@";
  private static final int LONGEST_CODE = 255;

  /** Quoted and escaped text, padding, colours, conditions and locales, but not [h]. */
  private static final Pattern DECORATION =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+\\])[^\\]]*\\]|general|standard|am/pm");

  private static final Pattern FIXED =
      Pattern.compile("[^0#?%]*([#,]*)(0*)(?:\\.(0*)#*)?[^0#?%,]*");

  /** Excel counts a 29 February in 1900, so earlier numbers are one day off. */
  private static final int FALSE_LEAP_DAY = 60;

  private static final LocalDateTime START_1900 = LocalDate.of(1899, 12, 30).atStartOfDay();
  private static final LocalDateTime START_1904 = LocalDate.of(1904, 1, 1).atStartOfDay();
  private static final int DAYS_TO_YEAR_10000 = 2_958_466;

  /** Reads a format that has a number, and a code unless it is built in. */
  static CellFormat of(int id, @Nullable String given) {
    String code = given == null ? builtIn(id) : given;
    if (code.length() > LONGEST_CODE) {
      return GENERAL;
    }
    String bare =
        DECORATION.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("").split(";", -1)[0];
    Kind kind = kind(bare);
    Matcher fixed = FIXED.matcher(bare);
    if (kind != Kind.NUMBER || !fixed.matches()) {
      return new CellFormat(kind, 0, 0, false);
    }
    return new CellFormat(
        kind,
        fixed.group(1).isEmpty() ? fixed.group(2).length() : 0,
        fixed.group(3) == null ? 0 : fixed.group(3).length(),
        code.equals(ROW_MARK));
  }

  /** The library lacks the dates and times that are built in for East Asia and Thailand. */
  private static String builtIn(int id) {
    return switch (id) {
      case 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58, 71, 72, 73, 74, 81 ->
          "y-m-d";
      case 32, 33, 75, 76, 78, 80 -> "h:mm:ss";
      case 77 -> "y-m-d h:mm";
      case 79 -> "[h]:mm:ss";
      default -> Objects.requireNonNullElse(BuiltinFormats.getBuiltinFormat(id), "");
    };
  }

  private static Kind kind(String bare) {
    boolean time = bare.contains("h") || bare.contains("s");
    if (bare.contains("[")) {
      return Kind.DURATION;
    }
    if (bare.contains("#") || bare.replaceAll("s\\]?[.,]0+", "").contains("0")) {
      return Kind.NUMBER;
    }
    if (bare.contains("y") || bare.contains("d") || (bare.contains("m") && !time)) {
      return time ? Kind.DATE_AND_TIME : Kind.DATE;
    }
    return time ? Kind.TIME : Kind.NUMBER;
  }

  /**
   * Returns the cell that a number is in this format.
   *
   * @param stored a finite number
   */
  Cell cell(String stored, boolean from1904) {
    if (kind == Kind.NUMBER) {
      return new Cell.Figure(stored, this);
    }
    double days = Double.parseDouble(stored);
    boolean dayless = days < 1 && (kind == Kind.TIME || (!from1904 && days > 0));
    if ((kind == Kind.DURATION || dayless) && Math.abs(days) < DAYS_TO_YEAR_10000) {
      return new Cell.Time(days);
    }
    // Rounding to the millisecond, Excel's finest step, takes the floating-point error away.
    long millis = Math.round(days * DAY_MILLIS);
    long day = Math.floorDiv(millis, DAY_MILLIS);
    if (day < (from1904 ? 0 : 1) || day >= DAYS_TO_YEAR_10000) {
      return new Cell.Fault(
          stored,
          "is formatted as a date, but " + stored + " is no date in Excel; mend it or its format");
    }
    if (!from1904 && day == FALSE_LEAP_DAY) {
      return new Cell.Fault(
          "1900-02-29", "holds 29 February 1900, a day that only Excel has; mend it");
    }
    LocalDateTime start = from1904 ? START_1904 : START_1900.plusDays(day < FALSE_LEAP_DAY ? 1 : 0);
    return new Cell.Moment(start.plus(Duration.ofMillis(millis)), kind != Kind.DATE);
  }
}
