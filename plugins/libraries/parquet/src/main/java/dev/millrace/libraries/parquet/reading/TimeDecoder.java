package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.TimeColumn;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.Words;
import dev.millrace.libraries.parquet.Resolution;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Decodes dates, times of day and timestamps. */
final class TimeDecoder {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final int NANOS_PER_SECOND = 1_000_000_000;
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long SPARKS_FIRST_SECOND = Math.floorDiv(Long.MIN_VALUE, MICROS_PER_SECOND);

  /** DuckDB writes infinity as the largest number, or its negative. */
  private static final String INFINITE = "the value is infinity, which no date or time can hold";

  private TimeDecoder() {}

  static Decoder date(WriterCalendar calendar) {
    return new Decoder(Type.DATE) {
      @Override
      @Nullable String add(StoredValues values, int row, Column.Builder into) {
        int day = (int) values.numbers()[row];
        return Math.abs(day) == Integer.MAX_VALUE ? INFINITE : calendar.addDay(day, into);
      }

      @Override
      @Nullable Column atOnce(StoredValues values) {
        long first = Math.max(calendar.firstUnshiftedDay(), 1 - Integer.MAX_VALUE);
        return values.liesWithin(first, Integer.MAX_VALUE - 1)
            ? LongColumn.wrap(Type.DATE, values.numbers(), values.size(), values.nulls())
            : null;
      }
    };
  }

  /** Returns null if the unit is newer than this reader. */
  static @Nullable Decoder timestamp(SchemaElement element, WriterCalendar ofInstants) {
    boolean logical = element.isSetLogicalType();
    if (logical && !element.getLogicalType().getTIMESTAMP().getUnit().isSet()) {
      return null;
    }
    Resolution unit =
        logical
            ? Resolution.of(element.getLogicalType().getTIMESTAMP().getUnit())
            : olderUnit(element);
    boolean instant = !logical || element.getLogicalType().getTIMESTAMP().isIsAdjustedToUTC();
    int perSecond = unit.perSecond();
    int nanos = unit.nanos();
    // Spark shifts no timestamp that has no zone, and writes no nanoseconds.
    WriterCalendar calendar =
        instant && unit != Resolution.NANOSECONDS ? ofInstants : WriterCalendar.GREGORIAN;
    return new Decoder(
        instant ? Type.INSTANT : Type.TIMESTAMP, new Field.Hints(null, null, unit.digits())) {
      @Override
      @Nullable String add(StoredValues values, int row, Column.Builder into) {
        long count = values.numbers()[row];
        if (Math.abs(count) == Long.MAX_VALUE) {
          return INFINITE;
        }
        return calendar.addInstant(
            Math.floorDiv(count, perSecond), Math.floorMod(count, perSecond) * nanos, into);
      }

      @Override
      @Nullable Column atOnce(StoredValues values) {
        long first = Math.max(calendar.firstUnshiftedSecond(), (1 - Long.MAX_VALUE) / perSecond);
        if (!values.liesWithin(first * perSecond, Long.MAX_VALUE - 1)) {
          return null;
        }
        long[] counts = values.numbers();
        long[] seconds = new long[values.size()];
        int[] fractions = new int[values.size()];
        for (int row = 0; row < seconds.length; row++) {
          seconds[row] = Math.floorDiv(counts[row], perSecond);
          fractions[row] = (int) (counts[row] - seconds[row] * perSecond) * nanos;
        }
        return TimeColumn.wrap(type(), seconds, fractions, seconds.length, values.nulls());
      }
    };
  }

  /** Reads the nanoseconds of a day, and then its Julian number. */
  static Decoder int96(Calendars calendars) {
    return new Decoder(Type.TIMESTAMP) {
      @Override
      @Nullable String add(StoredValues values, int row, Column.Builder into) {
        int start = values.offsets()[row];
        long nanos = Words.word(values.bytes(), start);
        int day = (int) Words.word(values.bytes(), start + Long.BYTES);
        long midnight = (day - JULIAN_DAY_OF_1970) * SECONDS_PER_DAY;
        long second = midnight + Math.floorDiv(nanos, NANOS_PER_SECOND);
        int nano = Math.floorMod(nanos, NANOS_PER_SECOND);
        if (second < SPARKS_FIRST_SECOND && calendars.bySpark()) {
          // Its microseconds overflow as it writes its last millennia. Overflowing undoes that.
          long micros = second * MICROS_PER_SECOND + nano / 1000;
          second = Math.floorDiv(micros, MICROS_PER_SECOND);
          nano = (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
        }
        return calendars.int96().addInstant(second, nano, into);
      }
    };
  }

  /** There is no type for a time of day, so it becomes text. Null is as for a timestamp. */
  static @Nullable Decoder timeOfDay(SchemaElement element) {
    boolean logical = element.isSetLogicalType();
    if (logical && !element.getLogicalType().getTIME().getUnit().isSet()) {
      return null;
    }
    Resolution unit =
        logical ? Resolution.of(element.getLogicalType().getTIME().getUnit()) : olderUnit(element);
    String zone = logical && element.getLogicalType().getTIME().isIsAdjustedToUTC() ? "Z" : "";
    long day = SECONDS_PER_DAY * unit.perSecond();
    return new Decoder(Type.TEXT) {
      @Override
      @Nullable String add(StoredValues values, int row, Column.Builder into) {
        long count = values.numbers()[row];
        if (count < 0 || count > day) {
          return "%s %s is not a time of day"
              .formatted(count, unit.name().toLowerCase(Locale.ROOT));
        }
        String time =
            count == day
                ? "24:00:00"
                : DateTimeFormatter.ISO_LOCAL_TIME.format(
                    LocalTime.ofNanoOfDay(count * unit.nanos()));
        into.addValue(time + zone);
        return null;
      }
    };
  }

  private static Resolution olderUnit(SchemaElement element) {
    ConvertedType type = element.getConverted_type();
    return type == ConvertedType.TIME_MILLIS || type == ConvertedType.TIMESTAMP_MILLIS
        ? Resolution.MILLISECONDS
        : Resolution.MICROSECONDS;
  }
}
