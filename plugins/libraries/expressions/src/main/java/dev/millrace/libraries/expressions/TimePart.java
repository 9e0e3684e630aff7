package dev.millrace.libraries.expressions;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** A part of a date or a time. Those up to {@link #YEAR} are also units, and ascend. */
enum TimePart {
  NANOSECOND(ChronoUnit.NANOS),
  MICROSECOND(ChronoUnit.MICROS),
  MILLISECOND(ChronoUnit.MILLIS),
  SECOND(ChronoUnit.SECONDS),
  MINUTE(ChronoUnit.MINUTES),
  HOUR(ChronoUnit.HOURS),
  DAY(ChronoUnit.DAYS),
  WEEK(ChronoUnit.WEEKS),
  MONTH(ChronoUnit.MONTHS),
  QUARTER(ChronoUnit.MONTHS),
  YEAR(ChronoUnit.YEARS),
  DAYOFWEEK(ChronoUnit.DAYS),
  DAYOFYEAR(ChronoUnit.DAYS),
  ISODOW(ChronoUnit.DAYS),
  ISOYEAR(ChronoUnit.YEARS);

  /** Each part is a function too, as in {@code year(day)}. */
  static final List<String> FUNCTIONS = names(ISOYEAR);

  private final ChronoUnit unit;

  TimePart(ChronoUnit unit) {
    this.unit = unit;
  }

  private static List<String> names(TimePart last) {
    List<String> names = new ArrayList<>();
    for (TimePart part : EnumSet.range(NANOSECOND, last)) {
      names.add(part.name().toLowerCase(Locale.ROOT));
    }
    return List.copyOf(names);
  }

  private static String singular(String written) {
    String name = written.toLowerCase(Locale.ROOT);
    return switch (name) {
      case "dow" -> "dayofweek";
      case "doy" -> "dayofyear";
      default -> name.endsWith("s") ? name.substring(0, name.length() - 1) : name;
    };
  }

  /** Returns the part with a name, which may be plural, among those up to a last one. */
  static TimePart named(String written, TimePart last) {
    List<String> names = names(last);
    int index = names.indexOf(singular(written));
    if (index < 0) {
      throw new Failure(
          Failure.quote(written) + " is no unit here; " + Refusal.suggest(written, names));
    }
    return values()[index];
  }

  static boolean isOnTheClock(String written) {
    return names(HOUR).contains(singular(written));
  }

  /** Returns the months in a unit, or 0 if it is not made of months. */
  static int months(String written) {
    return switch (singular(written)) {
      case "year" -> 12;
      case "quarter" -> 3;
      case "month" -> 1;
      default -> 0;
    };
  }

  long of(LocalDateTime time) {
    return switch (this) {
      case NANOSECOND -> time.getSecond() * 1_000_000_000L + time.getNano();
      case MICROSECOND -> NANOSECOND.of(time) / 1000;
      case MILLISECOND -> NANOSECOND.of(time) / 1_000_000;
      case SECOND -> time.getSecond();
      case MINUTE -> time.getMinute();
      case HOUR -> time.getHour();
      case DAY -> time.getDayOfMonth();
      case WEEK -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case MONTH -> time.getMonthValue();
      case QUARTER -> (time.getMonthValue() + 2) / 3;
      case YEAR -> time.getYear();
      case DAYOFWEEK -> time.getDayOfWeek().getValue() % 7;
      case DAYOFYEAR -> time.getDayOfYear();
      case ISODOW -> time.getDayOfWeek().getValue();
      case ISOYEAR -> time.get(IsoFields.WEEK_BASED_YEAR);
    };
  }

  LocalDateTime truncate(LocalDateTime time) {
    LocalDate day = time.toLocalDate();
    return switch (this) {
      case WEEK -> day.with(DayOfWeek.MONDAY).atStartOfDay();
      case MONTH -> day.withDayOfMonth(1).atStartOfDay();
      case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1).atStartOfDay();
      case YEAR -> day.withDayOfYear(1).atStartOfDay();
      default -> time.truncatedTo(unit);
    };
  }

  LocalDateTime add(LocalDateTime time, long amount) {
    return time.plus(this == QUARTER ? Math.multiplyExact(amount, 3) : amount, unit);
  }

  /** Counts the starts of this unit that are passed; weeks are whole sevens of days. */
  long boundaries(LocalDateTime start, LocalDateTime end) {
    return this == WEEK
        ? DAY.boundaries(start, end) / 7
        : wholeUnits(truncate(start), truncate(end));
  }

  /** Counts the units that fit. From 31 January to the end of February is a month. */
  long wholeUnits(LocalDateTime start, LocalDateTime end) {
    if (start.isAfter(end)) {
      return -wholeUnits(end, start);
    }
    long count = unit.between(start, end);
    if (compareTo(MONTH) >= 0 && !start.plus(count + 1, unit).isAfter(end)) {
      count++;
    }
    return this == QUARTER ? count / 3 : count;
  }
}
