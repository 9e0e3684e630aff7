package dev.millrace.transforms.csvoutput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.TimeColumn;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.outputs.Figures;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A shortcut for formats such as dd/MM/yyyy HH:mm, in which every digit has a fixed place. */
final class TimeLayout {
  private static final String ISO_DATE = "yyyy-MM-dd";

  /** How {@link #spell} lays a time out. */
  private static final String SPELT = ISO_DATE + "HHmmssSSS";

  private static final Pattern PIECE = Pattern.compile("(\\p{Alpha})\\1*");
  private static final Pattern FIXED =
      Pattern.compile("(?:(?:yyyy|MM|dd|HH|mm|ss|SSS)(?![yMdHmsS])|[-/.:, ]){1,40}");
  private static final int SECONDS_A_DAY = 86_400;

  /** The days since 1970 of 0001-01-01 and of 9999-12-31. */
  private static final long FIRST_DAY = -719_162;

  private static final long LAST_DAY = 2_932_896;

  private final boolean isoDate;

  /** A spelt time, followed by the format for the sake of its marks. */
  private final byte[] source;

  /** For each place, where its byte is in the source. */
  private final int[] picks;

  private TimeLayout(String format) {
    isoDate = format.equals(ISO_DATE);
    source = (SPELT + format).getBytes(UTF_8);
    picks = new int[format.length()];
    for (int place = 0; place < picks.length; place++) {
      picks[place] = SPELT.length() + place;
    }
    for (MatchResult piece : PIECE.matcher(format).results().toList()) {
      for (int place = piece.start(); place < piece.end(); place++) {
        picks[place] = SPELT.indexOf(piece.group()) + place - piece.start();
      }
    }
  }

  static @Nullable TimeLayout of(String format) {
    return FIXED.matcher(format).matches() ? new TimeLayout(format) : null;
  }

  /** Returns the values as dates or text, or null if one has a year that is not of four digits. */
  @Nullable Column apply(Column values) {
    int rows = values.size();
    long[] days = new long[rows];
    boolean[] nulls = values.mayHaveNulls() ? new boolean[rows] : null;
    for (int row = 0; row < rows; row++) {
      days[row] =
          values instanceof TimeColumn times
              ? Math.floorDiv(times.epochSecond(row), SECONDS_A_DAY)
              : ((LongColumn) values).getLong(row);
      if (days[row] < FIRST_DAY || days[row] > LAST_DAY) {
        return null;
      } else if (nulls != null) {
        nulls[row] = values.isNull(row);
      }
    }
    LongColumn dates = LongColumn.wrap(Type.DATE, days, rows, nulls);
    return isoDate ? dates : texts(values, dates, nulls);
  }

  private Column texts(Column values, LongColumn dates, boolean @Nullable [] nulls) {
    int rows = values.size();
    byte[] data = new byte[rows * picks.length + Long.BYTES];
    int[] offsets = new int[rows + 1];
    int at = 0;
    for (int row = 0; row < rows; row++) {
      if (!values.isNull(row)) {
        spell(values, dates, row);
        for (int pick : picks) {
          data[at++] = source[pick];
        }
      }
      offsets[row + 1] = at;
    }
    return BytesColumn.wrap(Type.TEXT, data, offsets, rows, nulls);
  }

  private void spell(Column values, LongColumn dates, int row) {
    Figures.putDate(dates, row, source, 0);
    if (values instanceof TimeColumn times) {
      int second = Math.floorMod(times.epochSecond(row), SECONDS_A_DAY);
      int clock = second / 3600 * 10_000 + second / 60 % 60 * 100 + second % 60;
      int digits = clock * 1000 + times.nano(row) / 1_000_000;
      for (int at = SPELT.length() - 1; at >= ISO_DATE.length(); at--) {
        source[at] = (byte) ('0' + digits % 10);
        digits /= 10;
      }
    }
  }
}
