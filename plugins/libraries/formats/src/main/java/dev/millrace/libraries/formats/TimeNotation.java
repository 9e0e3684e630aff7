package dev.millrace.libraries.formats;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a field writes dates, timestamps or instants: in its format, or else with the year first. */
final class TimeNotation {
  static final String LETTERS =
      "the usual letters are yyyy (year), MM (month), dd (day), HH (hour), mm (minute) and ss (second)";

  private final Type type;
  private final @Nullable String format;
  private final @Nullable DateTimeFormatter formatter;
  private final @Nullable ZoneId zone;

  /**
   * Checks a field's format.
   *
   * @throws Refusal if it cannot give a value of the field's type
   */
  TimeNotation(Type type, Style style) {
    this.type = type;
    format = style.format();
    zone = style.zone();
    formatter = format == null ? null : checked(format);
  }

  static boolean covers(Type type) {
    return type == Type.DATE || type == Type.TIMESTAMP || type == Type.INSTANT;
  }

  /** Parses like {@link Type#parse}; a message names the setting that could settle the value. */
  Object parse(String text) {
    if (formatter == null) {
      return parseYearFirst(text);
    }
    try {
      return value(formatter.parse(text));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          e.getCause() == null
              ? "not in the field's format, " + format
              : "not a real " + type + " in the format " + format,
          e);
    }
  }

  private Object parseYearFirst(String text) {
    Matcher date = YearFirst.DATE.matcher(text);
    boolean yearFirst = date.lookingAt();
    String standard = yearFirst ? standard(date, text.substring(date.end())) : text;
    boolean local = type == Type.INSTANT && YearFirst.LOCAL_TIME.matcher(standard).matches();
    if (local) {
      return inZone((LocalDateTime) Type.TIMESTAMP.parse(standard));
    }
    try {
      return type.parse(standard);
    } catch (IllegalArgumentException e) {
      // A cause means that the form was right, and so that no format would help.
      throw e.getCause() != null ? e : new IllegalArgumentException(e.getMessage() + remedy(), e);
    }
  }

  private String standard(Matcher date, String rest) {
    String day = date.group(1) + "-" + twoDigits(date.group(3)) + "-" + twoDigits(date.group(4));
    if (type == Type.DATE && YearFirst.MIDNIGHT.matcher(rest).matches()) {
      return day;
    }
    return day + (rest.indexOf(':') == 2 ? rest.charAt(0) + "0" + rest.substring(1) : rest);
  }

  private static String twoDigits(String digits) {
    return digits.length() == 1 ? "0" + digits : digits;
  }

  private String remedy() {
    String time = type == Type.DATE ? "" : " HH:mm";
    return "; say how it is written with a format, such as {type: %s, format: dd/MM/yyyy%s}"
        .formatted(type, time);
  }

  private Object value(TemporalAccessor parsed) {
    return switch (type) {
      case DATE -> LocalDate.from(parsed);
      case TIMESTAMP -> LocalDateTime.from(parsed);
      default ->
          parsed.isSupported(ChronoField.INSTANT_SECONDS)
              ? Instant.from(parsed)
              : inZone(LocalDateTime.from(parsed));
    };
  }

  private Instant inZone(LocalDateTime time) {
    if (zone == null) {
      throw new IllegalArgumentException(
          "a time with no offset; name its zone, as in {type: instant, zone: Europe/Paris}");
    }
    return Times.instant(time, zone);
  }

  /** Makes a strict formatter, and tries it on a value that it wrote itself. */
  private DateTimeFormatter checked(String pattern) {
    try {
      DateTimeFormatter strict =
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern(pattern)
              // A strict resolver takes yyyy, the year of an era, only if it knows the era.
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT);
      ZonedDateTime sample = ZonedDateTime.of(2024, 1, 25, 12, 0, 0, 0, ZoneId.of("UTC"));
      value(strict.parse(strict.format(type == Type.INSTANT ? sample : sample.toLocalDateTime())));
      return strict;
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new Refusal(
          pattern,
          "the format "
              + Failure.quote(pattern)
              + " does not give a whole "
              + type
              + "; "
              + LETTERS
              + (type == Type.INSTANT ? ", with XXX (offset) unless the field has a `zone`" : ""));
    }
  }

  /** Compiled only if a value needs them. */
  private static final class YearFirst {
    static final Pattern DATE = Pattern.compile("(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)");
    static final Pattern MIDNIGHT = Pattern.compile("[T ]00?:00(?::00(?:\\.0+)?)?");
    static final Pattern LOCAL_TIME = Pattern.compile("[\\d-]{10}[T ][\\d:.]+");
  }
}
