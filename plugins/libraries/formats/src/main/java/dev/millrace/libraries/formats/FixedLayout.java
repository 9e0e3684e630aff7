package dev.millrace.libraries.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.TimeColumn;
import dev.millrace.api.data.Type;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A shortcut for formats such as dd/MM/yyyy HH:mm, in which every digit has a fixed place. */
public final class FixedLayout {
  private static final List<String> PARTS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss");
  private static final String MARKS = "-/.:, ";
  private static final byte DIGIT = 0;
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();

  /** For each place, its mark or {@link #DIGIT}. */
  private final byte[] template;

  /** Where each of {@link #PARTS} starts, or -1. */
  private final int[] starts;

  /** Whether {@link Digits#epochDay} reads it, which is quicker still. */
  private final boolean yearFirstDate;

  private FixedLayout(String format, byte[] template, int[] starts) {
    yearFirstDate = format.equals("yyyy-MM-dd") || format.equals("yyyy/MM/dd");
    this.template = template;
    this.starts = starts;
  }

  /** Returns the layout of a format, if it has one. A time that it leaves out is midnight. */
  public static @Nullable FixedLayout of(Type type, String format) {
    String marks = format;
    int[] starts = new int[PARTS.size()];
    for (int part = 0; part < starts.length; part++) {
      String letters = PARTS.get(part);
      starts[part] = format.indexOf(letters);
      marks = marks.replaceFirst(letters, Character.toString(DIGIT).repeat(letters.length()));
    }
    boolean fixed =
        format.indexOf(DIGIT) < 0
            && marks.chars().allMatch(c -> c == DIGIT || MARKS.indexOf(c) >= 0);
    return fixed && type != Type.INSTANT
        ? new FixedLayout(format, marks.getBytes(UTF_8), starts)
        : null;
  }

  /**
   * Adds a value and returns true, or adds nothing and returns false.
   *
   * @param bytes UTF-8 that goes on for {@link Words#SLACK} bytes after the range
   */
  public boolean add(Column.Builder values, byte[] bytes, int start, int end) {
    if (yearFirstDate) {
      return end - start == template.length
          && bytes[start + 4] == template[4]
          && addDay(values, Digits.epochDay(bytes, start));
    }
    if (end - start != template.length || !fits(bytes, start)) {
      return false;
    }
    int year = 100 * pair(bytes, start, starts[0]) + pair(bytes, start, starts[0] + 2);
    int month = pair(bytes, start, starts[1]);
    int day = pair(bytes, start, starts[2]);
    int hour = pair(bytes, start, starts[3]);
    int minute = pair(bytes, start, starts[4]);
    int second = pair(bytes, start, starts[5]);
    if (!isReal(year, month, day) || hour > 23 || minute > 59 || second > 59) {
      return false;
    }
    long epochDay = LocalDate.of(year, month, day).toEpochDay();
    if (values instanceof TimeColumn.Builder times) {
      times.add(((epochDay * 24 + hour) * 60 + minute) * 60 + second, 0);
    } else {
      ((LongColumn.Builder) values).add(epochDay);
    }
    return true;
  }

  private static boolean addDay(Column.Builder values, long day) {
    if (day < FIRST_DAY) {
      return false;
    } else if (values instanceof TimeColumn.Builder times) {
      times.add(day * 86_400, 0);
    } else {
      ((LongColumn.Builder) values).add(day);
    }
    return true;
  }

  private boolean fits(byte[] bytes, int start) {
    for (int place = 0; place < template.length; place++) {
      byte found = bytes[start + place];
      if (template[place] == DIGIT ? found < '0' || found > '9' : found != template[place]) {
        return false;
      }
    }
    return true;
  }

  private static int pair(byte[] bytes, int start, int place) {
    return place < 0 ? 0 : 10 * (bytes[start + place] - '0') + bytes[start + place + 1] - '0';
  }

  private static boolean isReal(int year, int month, int day) {
    return year >= 1
        && month >= 1
        && month <= 12
        && day >= 1
        && day <= Month.of(month).length(Year.isLeap(year));
  }
}
