package dev.millrace.libraries.databases;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sqlite.Collation;

/**
 * A collation under which all the ISO 8601 spellings of a time are equal. SQLite's own functions
 * will not do, since they keep only milliseconds. A time without an offset counts as UTC.
 */
public final class SqliteTimes extends Collation {
  /** What follows {@code collate}. */
  public static final String NAME = "millrace_time";

  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d)(?::(\\d\\d)(?:[.,](\\d+?)0*)?)?"
              + " ?(?:Z|([+-]\\d\\d(?::?\\d\\d)?))?)?");

  /** The parameter is nearly always on the right, and the same for every row. */
  private String lastRight = "";

  private String lastKey = "";

  SqliteTimes() {}

  /** Returns the day in UTC, if a text is a day with a time. */
  public static Optional<LocalDate> dayOf(String text) {
    Matcher time = TIME.matcher(text);
    try {
      return time.matches() && time.group(2) != null
          ? Optional.of(minuteInUtc(time).toLocalDate())
          : Optional.empty();
    } catch (DateTimeException noSuchTime) {
      return Optional.empty();
    }
  }

  @Override
  protected int xCompare(String left, String right) {
    if (!right.equals(lastRight)) {
      lastRight = right;
      lastKey = key(right);
    }
    return key(left).compareTo(lastKey);
  }

  /** Gives a time one spelling, which sorts as text. Other text stays, so the order is total. */
  private static String key(String text) {
    Matcher time = TIME.matcher(text);
    if (!time.matches()) {
      return text;
    }
    String seconds =
        ":"
            + requireNonNullElse(time.group(3), "00")
            + "."
            + requireNonNullElse(time.group(4), "0");
    if (time.group(5) == null) {
      return time.group(1) + "T" + requireNonNullElse(time.group(2), "00:00") + seconds;
    }
    try {
      return minuteInUtc(time) + seconds;
    } catch (DateTimeException noSuchTime) {
      return text;
    }
  }

  private static LocalDateTime minuteInUtc(Matcher time) {
    ZoneOffset offset = ZoneOffset.of(requireNonNullElse(time.group(5), "Z"));
    return LocalDateTime.parse(time.group(1) + "T" + time.group(2))
        .minusSeconds(offset.getTotalSeconds());
  }
}
