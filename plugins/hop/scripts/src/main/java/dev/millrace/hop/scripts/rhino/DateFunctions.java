package dev.millrace.hop.scripts.rhino;

import dev.millrace.hop.scripts.loop.JavaValues;
import java.text.SimpleDateFormat;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;

/** Hop's functions on dates, in UTC and with American weeks. */
@SuppressWarnings("JavaUtilDate") // Scripts see the old classes.
final class DateFunctions {
  private static final long DAY = 86_400_000;
  private static final Map<String, Integer> UNITS =
      Map.of(
          "y",
          Calendar.YEAR,
          "m",
          Calendar.MONTH,
          "w",
          Calendar.WEEK_OF_YEAR,
          "d",
          Calendar.DATE,
          "hh",
          Calendar.HOUR,
          "mi",
          Calendar.MINUTE,
          "ss",
          Calendar.SECOND,
          "ms",
          Calendar.MILLISECOND);
  private static final Map<String, Long> LENGTHS =
      Map.of("w", 7 * DAY, "hh", 3_600_000L, "mi", 60_000L, "ss", 1000L, "ms", 1L);
  private static final Map<String, Integer> DAYS =
      Map.of(
          "m",
          Calendar.DAY_OF_MONTH,
          "w",
          Calendar.DAY_OF_WEEK,
          "wm",
          Calendar.DAY_OF_WEEK_IN_MONTH);
  private static final List<Integer> LEVELS =
      List.of(
          Calendar.MILLISECOND,
          Calendar.SECOND,
          Calendar.MINUTE,
          Calendar.HOUR_OF_DAY,
          Calendar.DAY_OF_MONTH,
          Calendar.MONTH);

  private DateFunctions() {}

  static void addTo(FunctionLibrary library) {
    library.strict("date2str", 1, 4, given -> mask(given).format(given.date(0)));
    library.strict("str2date", 1, 4, given -> mask(given).parse(given.text(0)));
    library.strict("isDate", 1, 1, given -> JavaValues.plain(given.get(0)) instanceof Date);
    library.numeric("year", 1, 1, given -> calendar(given, 0).get(Calendar.YEAR));
    library.numeric("quarter", 1, 1, given -> calendar(given, 0).get(Calendar.MONTH) / 3 + 1);
    library.numeric("month", 1, 1, given -> calendar(given, 0).get(Calendar.MONTH));
    library.numeric("week", 1, 1, given -> calendar(given, 0).get(Calendar.WEEK_OF_YEAR));
    library.numeric(
        "getDayNumber",
        2,
        2,
        given -> calendar(given, 0).get(DAYS.getOrDefault(given.code(1), Calendar.DAY_OF_YEAR)));
    library.strict("isWorkingDay", 1, 1, given -> isWorkingDay(calendar(given, 0)));
    library.strict("getNextWorkingDay", 1, 1, given -> afterWorkingDays(calendar(given, 0), 1));
    library.strict("dateAdd", 3, 3, DateFunctions::add);
    library.numeric(
        "dateDiff",
        3,
        3,
        given -> (double) difference(calendar(given, 0), calendar(given, 1), given.code(2)));
    library.strict(
        "truncDate",
        2,
        2,
        given -> {
          Calendar time = calendar(given, 0);
          LEVELS
              .subList(0, given.rounded(1) + 1)
              .forEach(part -> time.set(part, time.getMinimum(part)));
          return time.getTime();
        });
  }

  private static Calendar calendar(CallArguments given, int index) {
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.US);
    calendar.setTime(given.date(index));
    return calendar;
  }

  private static SimpleDateFormat mask(CallArguments given) {
    SimpleDateFormat format =
        new SimpleDateFormat(given.size() > 1 ? given.text(1) : "M/d/yy, h:mm a", given.locale(2));
    format.setTimeZone(TimeZone.getTimeZone(given.size() > 3 ? given.text(3) : "UTC"));
    return format;
  }

  private static boolean isWorkingDay(Calendar day) {
    return day.get(Calendar.DAY_OF_WEEK) != Calendar.SATURDAY
        && day.get(Calendar.DAY_OF_WEEK) != Calendar.SUNDAY;
  }

  private static Date afterWorkingDays(Calendar day, int count) {
    for (int passed = 0; passed < count; passed += isWorkingDay(day) ? 1 : 0) {
      day.add(Calendar.DATE, 1);
    }
    return day.getTime();
  }

  private static Date add(CallArguments given) {
    Calendar time = calendar(given, 0);
    int count = (int) given.number(2);
    Integer unit = UNITS.get(given.code(1));
    if (unit != null) {
      time.add(unit, count);
    }
    return afterWorkingDays(time, given.code(1).equals("wd") ? count : 0);
  }

  private static long difference(Calendar start, Calendar end, String unit) {
    long years = end.get(Calendar.YEAR) - (long) start.get(Calendar.YEAR);
    return switch (unit) {
      case "y" -> years;
      case "m" -> years * 12 + end.get(Calendar.MONTH) - start.get(Calendar.MONTH);
      case "wd" -> workingDays(start, end);
      default ->
          (end.getTimeInMillis() - start.getTimeInMillis()) / LENGTHS.getOrDefault(unit, DAY);
    };
  }

  /** Counts from the end towards the start, and is never negative. */
  private static long workingDays(Calendar start, Calendar end) {
    int direction = start.compareTo(end);
    long count = 0;
    for (; direction != 0 && start.compareTo(end) == direction; end.add(Calendar.DATE, direction)) {
      count += isWorkingDay(end) ? 1 : 0;
    }
    return count;
  }
}
