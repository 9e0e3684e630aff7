package dev.millrace.libraries.expressions;

import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Conversion;
import dev.millrace.libraries.formats.Style;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Functions on dates and times. Each is worked out on a timestamp, which for an instant is UTC. */
enum TimeFunction implements PreparedFunction {
  DATE_ADD(
      "!text, integer, date -> date | !text, integer, timestamp -> timestamp"
          + " | !text, integer, instant -> instant"),
  DATE_DIFF("!text, timestamp, timestamp -> integer | !text, instant, instant -> integer"),
  DATE_PART("!text, date -> integer | !text, timestamp -> integer"),
  DATE_SUB("!text, timestamp, timestamp -> integer | !text, instant, instant -> integer"),
  DATE_TRUNC("!text, date -> date | !text, timestamp -> timestamp | !text, instant -> instant"),
  DAYNAME("timestamp -> text"),
  EPOCH("timestamp -> number | instant -> number"),
  EPOCH_MS("timestamp -> integer | instant -> integer | integer -> timestamp"),
  LAST_DAY("timestamp -> date"),
  MAKE_DATE("integer, integer, integer -> date"),
  MAKE_TIMESTAMP("integer, integer, integer, integer, integer, decimal -> timestamp"),
  MONTHNAME("timestamp -> text"),
  TIMEZONE("!text, timestamp -> instant | !text, instant -> timestamp | !text, date -> instant");

  private final String signatures;

  TimeFunction(String signatures) {
    this.signatures = signatures;
  }

  @Override
  public String signatures() {
    return signatures;
  }

  @Override
  public Object prepare(Arguments a) {
    Type type = a.type(a.size() - 1);
    if (this == TIMEZONE) {
      Type to = type == Type.INSTANT ? Type.TIMESTAMP : Type.INSTANT;
      return Conversion.of(type, to, new Style(null, FormatFunction.zone(a.text(0))));
    }
    TimePart part = TimePart.named(a.text(0), this == DATE_PART ? TimePart.ISOYEAR : TimePart.YEAR);
    TimePart largest = this == DATE_ADD || this == DATE_SUB ? TimePart.WEEK : TimePart.HOUR;
    if (type == Type.INSTANT && part.compareTo(largest) > 0) {
      throw new Failure("an instant has no calendar; make it a timestamp with \"at time zone\"");
    }
    if (this == DATE_ADD && type == Type.DATE && part.compareTo(TimePart.DAY) < 0) {
      throw new Failure("a date has no time of day; cast it to a timestamp");
    }
    return part;
  }

  @Override
  public Object apply(Arguments a) {
    return switch (this) {
      case DATE_ADD -> as(a.type(2), part(a).add(time(a, 2), a.integer(1)));
      case DATE_DIFF -> part(a).boundaries(time(a, 1), time(a, 2));
      case DATE_PART -> part(a).of(time(a, 1));
      case DATE_SUB -> part(a).wholeUnits(time(a, 1), time(a, 2));
      case DATE_TRUNC -> as(a.type(1), part(a).truncate(time(a, 1)));
      case DAYNAME -> capitalised(time(a, 0).getDayOfWeek().name());
      case EPOCH -> seconds(time(a, 0));
      case EPOCH_MS ->
          a.get(0) instanceof Long millis
              ? LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC)
              : (Object) ChronoUnit.MILLIS.between(LocalDate.EPOCH.atStartOfDay(), time(a, 0));
      case LAST_DAY -> YearMonth.from(time(a, 0)).atEndOfMonth();
      case MAKE_DATE -> day(a);
      case MAKE_TIMESTAMP -> timestamp(a);
      case MONTHNAME -> capitalised(time(a, 0).getMonth().name());
      case TIMEZONE -> FormatFunction.convert(a, 1);
    };
  }

  private static TimePart part(Arguments a) {
    return a.prepared(TimePart.class);
  }

  private static LocalDateTime time(Arguments a, int index) {
    return switch (a.type(index)) {
      case DATE -> ((LocalDate) a.get(index)).atStartOfDay();
      case INSTANT -> LocalDateTime.ofInstant((Instant) a.get(index), ZoneOffset.UTC);
      default -> (LocalDateTime) a.get(index);
    };
  }

  private static Object as(Type type, LocalDateTime time) {
    return switch (type) {
      case DATE -> time.toLocalDate();
      case INSTANT -> time.toInstant(ZoneOffset.UTC);
      default -> time;
    };
  }

  private static String capitalised(String name) {
    return name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT);
  }

  private static double seconds(LocalDateTime time) {
    BigDecimal fraction = BigDecimal.valueOf(time.getLong(ChronoField.NANO_OF_SECOND), 9);
    return fraction.add(BigDecimal.valueOf(time.toEpochSecond(ZoneOffset.UTC))).doubleValue();
  }

  private static LocalDate day(Arguments a) {
    return LocalDate.of(small(a, 0), small(a, 1), small(a, 2));
  }

  private static LocalDateTime timestamp(Arguments a) {
    long nanos =
        ((BigDecimal) a.get(5))
            .movePointRight(9)
            .setScale(0, RoundingMode.HALF_UP)
            .longValueExact();
    int second = Math.toIntExact(nanos / 1_000_000_000);
    return day(a).atTime(small(a, 3), small(a, 4), second, (int) (nanos % 1_000_000_000));
  }

  private static int small(Arguments a, int index) {
    return Math.toIntExact(a.integer(index));
  }
}
