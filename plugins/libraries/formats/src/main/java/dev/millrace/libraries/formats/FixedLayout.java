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
final class FixedLayout {
  private static final List<String> PARTS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss");
  private static final String MARKS = "-/.:, ";
  private static final byte DIGIT = 0;

  /** For each place, its mark or {@link #DIGIT}. */
  private final byte[] template;

  /** Where each of {@link #PARTS} starts, or -1. */
  private final int[] starts;

  private FixedLayout(byte[] template, int[] starts) {
    this.template = template;
    this.starts = starts;
  }

  /** Returns the layout of a format that gives a whole value of the type, if it has one. */
  static @Nullable FixedLayout of(Type type, String format) {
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
    return fixed && type != Type.INSTANT ? new FixedLayout(marks.getBytes(UTF_8), starts) : null;
  }

  /** Adds a value and returns true, or adds nothing and returns false. */
  boolean add(Column.Builder values, byte[] bytes, int start, int end) {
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
