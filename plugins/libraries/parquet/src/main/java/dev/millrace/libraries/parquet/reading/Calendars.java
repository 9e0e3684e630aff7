package dev.millrace.libraries.parquet.reading;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Map;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The calendars of one file, as Spark's notes in its footer give them, or else the settings.
 *
 * @param usual that of dates and instants
 */
record Calendars(WriterCalendar usual, WriterCalendar int96, boolean bySpark) {
  private static final String VERSION = "org.apache.spark.version";
  private static final String LEGACY_USUAL = "org.apache.spark.legacyDateTime";
  private static final String LEGACY_INT96 = "org.apache.spark.legacyINT96";
  private static final String ZONE = "org.apache.spark.timeZone";

  /** Before 2.4.6 this is Spark's only note. Other writers add it too, for Spark to read. */
  private static final String SCHEMA = "org.apache.spark.sql.parquet.row.metadata";

  private static final Pattern RELEASE = Pattern.compile("([0-9]{1,4})\\.([0-9]{1,4})");

  static Calendars of(
      Map<String, String> notes, @Nullable CalendarSystem given, @Nullable ZoneId givenZone) {
    boolean bySpark = notes.containsKey(VERSION) || notes.containsKey(SCHEMA);
    CalendarSystem assumed = given != null || bySpark ? given : CalendarSystem.GREGORIAN;
    ZoneId noted = zone(notes.get(ZONE));
    ZoneId zone = noted != null ? noted : givenZone;
    return new Calendars(
        new WriterCalendar(system(notes, LEGACY_USUAL, 0, assumed), zone),
        new WriterCalendar(system(notes, LEGACY_INT96, 1, assumed), zone),
        bySpark);
  }

  /** Takes the minor release of Spark 3 from which the Gregorian calendar is the default. */
  private static @Nullable CalendarSystem system(
      Map<String, String> notes,
      String legacyKey,
      int firstMinor,
      @Nullable CalendarSystem assumed) {
    if (notes.containsKey(legacyKey)) {
      return CalendarSystem.HYBRID;
    }
    Matcher release = RELEASE.matcher(notes.getOrDefault(VERSION, ""));
    if (!release.lookingAt()) {
      return assumed;
    }
    int major = Integer.parseInt(release.group(1));
    boolean older = major < 3 || (major == 3 && Integer.parseInt(release.group(2)) < firstMinor);
    return older ? CalendarSystem.HYBRID : CalendarSystem.GREGORIAN;
  }

  /** Returns null if there is no name, or Java does not know it. */
  private static @Nullable ZoneId zone(@Nullable String name) {
    if (name == null) {
      return null;
    }
    try {
      ZoneId unused = ZoneId.of(name, ZoneId.SHORT_IDS);
      // Spark shifts by TimeZone's reading of the name, in which "+08:00" is GMT.
      return TimeZone.getTimeZone(name).toZoneId();
    } catch (DateTimeException e) {
      return null;
    }
  }
}
