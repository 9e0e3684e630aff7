package dev.millrace.libraries.parquet.reading;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;

/**
 * Reads the counts of Spark's legacy calendar. What its writer meant is what its calendar and clock
 * showed. Where that has no one value today, an IllegalArgumentException says why.
 */
final class HybridCalendar {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long MILLIS_PER_DAY = 1000 * SECONDS_PER_DAY;

  /**
   * For all time before 1900, the old classes take a zone's present standard offset. Spark fixed
   * those in tables in 2020, for the years from 1 on.
   */
  private static final Instant TABLES_MADE = Instant.parse("2020-01-01T00:00:00Z");

  /** A standard offset that is still to come counts as the present one. */
  private static final Instant LATEST = Instant.parse("2100-01-01T00:00:00Z");

  /** The time zone database has revised these since, so it cannot undo those tables. */
  private static final Set<String> REVISED =
      Set.of(
          "Africa/Blantyre",
          "Africa/Bujumbura",
          "Africa/Gaborone",
          "Africa/Harare",
          "Africa/Juba",
          "Africa/Kigali",
          "Africa/Lubumbashi",
          "Africa/Lusaka",
          "Africa/Maputo",
          "Africa/Windhoek",
          "America/Coyhaique",
          "America/Dawson",
          "America/Matamoros",
          "America/Nipigon",
          "America/Rainy_River",
          "America/Thunder_Bay",
          "America/Whitehorse",
          "America/Yellowknife",
          "Antarctica/Vostok",
          "Asia/Choibalsan",
          "Asia/Manila",
          "CET",
          "Canada/Yukon",
          "EET",
          "Europe/Uzhgorod",
          "Europe/Volgograd",
          "Europe/Zaporozhye",
          "MET",
          "WET");

  private HybridCalendar() {}

  static LocalDate date(long day) {
    if (day < Long.MIN_VALUE / MILLIS_PER_DAY) {
      throw unknowable("is beyond the range of the hybrid calendar");
    }
    Calendar shown = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
    shown.setTimeInMillis(day * MILLIS_PER_DAY);
    int year = shown.get(Calendar.YEAR);
    YearMonth month =
        YearMonth.of(
            shown.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
            shown.get(Calendar.MONTH) + 1);
    int dayOfMonth = shown.get(Calendar.DAY_OF_MONTH);
    if (!month.isValidDay(dayOfMonth)) {
      throw unknowable(
          "is on %s-%s, which only the Julian calendar has".formatted(month, dayOfMonth));
    }
    return month.atDay(dayOfMonth);
  }

  /** Takes a second before 1900. */
  static long epochSecond(long second, ZoneId zone) {
    ZoneRules rules = zone.getRules();
    ZoneOffset assumed = rules.getStandardOffset(TABLES_MADE);
    long local = second + assumed.getTotalSeconds();
    LocalDateTime shown =
        date(Math.floorDiv(local, SECONDS_PER_DAY))
            .atTime(LocalTime.ofSecondOfDay(Math.floorMod(local, SECONDS_PER_DAY)));
    if (REVISED.contains(zone.getId())
        || (shown.getYear() < 1 && !assumed.equals(rules.getStandardOffset(LATEST)))) {
      throw unknowable(
          "is before 1900 in the hybrid calendar, and the offset that its writer gave %s is not known"
              .formatted(zone));
    }
    List<ZoneOffset> offsets = rules.getValidOffsets(shown);
    if (offsets.size() != 1) {
      throw unknowable(
          "is %s in the hybrid calendar, which the clocks in %s %s"
              .formatted(shown, zone, offsets.isEmpty() ? "skipped" : "showed twice"));
    }
    return shown.toEpochSecond(offsets.get(0));
  }

  private static IllegalArgumentException unknowable(String cause) {
    return new IllegalArgumentException(
        "the value %s; have Spark write the file again, with spark.sql.parquet.datetimeRebaseModeInWrite and int96RebaseModeInWrite set to CORRECTED"
            .formatted(cause));
  }
}
