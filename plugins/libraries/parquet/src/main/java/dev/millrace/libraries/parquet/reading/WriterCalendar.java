package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.TimeColumn;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Gives stored days and instants the meaning that they had for their writer. Like {@link
 * Decoder#add}, each such method adds a value and returns null, or adds nothing and returns why
 * not.
 *
 * @param system null if it is not known
 * @param zone that of the writer's clocks, or null if it is not known
 */
record WriterCalendar(@Nullable CalendarSystem system, @Nullable ZoneId zone) {
  static final WriterCalendar GREGORIAN = new WriterCalendar(CalendarSystem.GREGORIAN, null);

  /** The calendars agree from here on. */
  private static final long FIRST_SHARED_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

  /** The old classes also know nothing of a zone's offsets before this. */
  private static final long FIRST_SHARED_SECOND =
      LocalDate.of(1900, 1, 1).toEpochDay() * 24 * 60 * 60;

  private static final String WHICH_CALENDAR =
      "the value is before %s, and the file has Spark's schema but does not say in which calendar it counts; set `calendar: hybrid` if Spark 2 or older wrote it, and otherwise `calendar: gregorian`";
  private static final String WHICH_ZONE =
      "the value is before 1900 in the hybrid calendar, where it depends on the writer's time zone, which the file does not name; give that in `calendar-zone`";

  long firstUnshiftedDay() {
    return system == CalendarSystem.GREGORIAN ? Long.MIN_VALUE : FIRST_SHARED_DAY;
  }

  long firstUnshiftedSecond() {
    return system == CalendarSystem.GREGORIAN ? Long.MIN_VALUE : FIRST_SHARED_SECOND;
  }

  @Nullable String addDay(int day, Column.Builder into) {
    if (day < firstUnshiftedDay()) {
      return addOldDay(day, into);
    }
    ((LongColumn.Builder) into).add(day);
    return null;
  }

  @Nullable String addInstant(long second, int nano, Column.Builder into) {
    if (second < firstUnshiftedSecond()) {
      return addOldInstant(second, nano, into);
    }
    ((TimeColumn.Builder) into).add(second, nano);
    return null;
  }

  private @Nullable String addOldDay(int day, Column.Builder into) {
    if (system == null) {
      return WHICH_CALENDAR.formatted("1582-10-15");
    }
    try {
      ((LongColumn.Builder) into).add(HybridCalendar.date(day).toEpochDay());
      return null;
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
  }

  private @Nullable String addOldInstant(long second, int nano, Column.Builder into) {
    if (system == null) {
      return WHICH_CALENDAR.formatted("1900");
    } else if (zone == null) {
      return WHICH_ZONE;
    }
    try {
      ((TimeColumn.Builder) into).add(HybridCalendar.epochSecond(second, zone), nano);
      return null;
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
  }
}
