package dev.millrace.api.incremental;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.data.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the values of a cursor as users and services write them. */
public final class CursorValues {
  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4})-(\\d\\d)-(\\d\\d)(?:([T ])(\\d\\d):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9})\\d*)?)?"
              + " ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?");
  private static final int NANO_DIGITS = 9;

  private CursorValues() {}

  /**
   * Reads a cursor's value as a user may write it: a day will do for a time, and no zone is UTC.
   *
   * @throws IllegalArgumentException as {@link Type#parse} does
   */
  public static Object parse(Type type, String text) {
    Instant time = timeOf(text);
    if (time != null && type == Type.INSTANT) {
      return time;
    }
    return time != null && type == Type.TIMESTAMP && !text.contains(":")
        ? LocalDate.parse(text).atStartOfDay()
        : type.parse(text);
  }

  /** Returns a time, a date or ISO 8601 text as an instant, and else null. No zone is UTC. */
  public static @Nullable Instant timeOf(Object value) {
    if (value instanceof Instant time) {
      return time;
    } else if (value instanceof LocalDateTime time) {
      return time.toInstant(UTC);
    } else if (value instanceof LocalDate day) {
      return day.atStartOfDay().toInstant(UTC);
    }
    Matcher parts = TIME.matcher(value.toString());
    if (!parts.matches()) {
      return null;
    }
    String zone = requireNonNullElse(parts.group(9), "Z");
    String nanos = (requireNonNullElse(parts.group(8), "") + "000000000").substring(0, NANO_DIGITS);
    try {
      return LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3))
          .atTime(number(parts, 5), number(parts, 6), number(parts, 7), Integer.parseInt(nanos))
          .toInstant(zone.equals("UTC") ? UTC : ZoneOffset.of(zone));
    } catch (DateTimeException unreal) {
      return null;
    }
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(requireNonNullElse(parts.group(group), "0"));
  }
}
