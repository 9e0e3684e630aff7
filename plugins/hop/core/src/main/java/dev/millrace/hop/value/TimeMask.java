package dev.millrace.hop.value;

import dev.millrace.api.run.Failure;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A mask of SimpleDateFormat, in which more than three S are the digits of a second's fraction. */
@SuppressWarnings("JavaUtilDate") // Hop's results are those of the old classes.
final class TimeMask {
  private static final Pattern LONG_FRACTION = Pattern.compile("S{4,9}");
  private static final Pattern SQL_TIMESTAMP =
      Pattern.compile(
          "(\\d{4})-(\\d\\d?)-(\\d\\d?) (\\d\\d?):(\\d\\d?):(\\d\\d?)(?:\\.(\\d{1,9}))?");

  /** Stands for the fraction in what SimpleDateFormat sees. */
  private static final String FRACTION = "\ue000";

  private final String mask;
  private final SimpleDateFormat format;
  private final int digits;

  TimeMask(String mask, Map<String, String> symbols) {
    this.mask = mask;
    Matcher fraction = LONG_FRACTION.matcher(mask);
    digits = fraction.find() ? fraction.group().length() : 0;
    Locale locale =
        Locale.forLanguageTag(symbols.getOrDefault("locale", "en_US").replace('_', '-'));
    GregorianCalendar calendar =
        new GregorianCalendar(TimeZone.getTimeZone(symbols.getOrDefault("zone", "UTC")), locale);
    calendar.setGregorianChange(new Date(Long.MIN_VALUE));
    try {
      format = new SimpleDateFormat(fraction.replaceFirst(FRACTION), locale);
    } catch (IllegalArgumentException e) {
      throw new Failure("in a format that is none for dates: " + mask, e);
    }
    format.setCalendar(calendar);
    format.setLenient(Boolean.parseBoolean(symbols.get("lenient")));
  }

  String print(LocalDateTime time) {
    String text = format.format(Date.from(time.toInstant(ZoneOffset.UTC)));
    return digits == 0
        ? text
        : text.replace(
            FRACTION,
            String.valueOf(1_000_000_000 + time.get(ChronoField.NANO_OF_SECOND))
                .substring(1, digits + 1));
  }

  /**
   * As in Hop, whatever follows the date is passed over, and a timestamp may always be written as
   * in SQL.
   */
  LocalDateTime parse(String text, boolean timestamp) {
    Matcher sql = SQL_TIMESTAMP.matcher(text.strip());
    if (timestamp && sql.matches()) {
      return fromSql(sql);
    }
    ParsePosition position = new ParsePosition(0);
    Date date = format.parse(text, position);
    int at = position.getErrorIndex();
    String fraction = "";
    if (date == null && digits > 0 && at >= 0) {
      fraction = text.substring(at).replaceFirst("(?s)^(\\d{0,9}).*", "$1");
      date =
          format.parse(
              text.substring(0, at) + FRACTION + text.substring(at + fraction.length()),
              new ParsePosition(0));
    }
    if (date == null) {
      throw new Failure("not a date in the format " + mask);
    }
    return LocalDateTime.ofInstant(date.toInstant(), ZoneOffset.UTC).plusNanos(nanos(fraction));
  }

  private static LocalDateTime fromSql(Matcher sql) {
    int[] parts =
        IntStream.rangeClosed(1, 6).map(group -> Integer.parseInt(sql.group(group))).toArray();
    try {
      return LocalDateTime.of(
          parts[0],
          parts[1],
          parts[2],
          parts[3],
          parts[4],
          parts[5],
          nanos(Objects.requireNonNullElse(sql.group(7), "")));
    } catch (DateTimeException e) {
      throw new Failure("not a time that exists", e);
    }
  }

  private static int nanos(String fraction) {
    return Integer.parseInt((fraction + "000000000").substring(0, 9));
  }
}
