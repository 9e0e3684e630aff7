package dev.millrace.profile;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.DecimalColumn;
import dev.millrace.api.data.DoubleColumn;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.TimeColumn;
import dev.millrace.api.data.Type;
import dev.millrace.api.profile.ColumnProfile;
import dev.millrace.api.profile.ColumnProfile.Misfit;
import dev.millrace.api.profile.ColumnProfile.NarrowerType;
import dev.millrace.api.profile.ColumnProfile.ValueRange;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that is counted of one column. */
final class ColumnTally {
  private static final Hasher64 HASHER = Hashing.komihash5_0();
  private static final int SECONDS_PER_DAY = 86_400;

  private Field field;
  private final ValueCounts counts;
  private final MinMax extremes = new MinMax();

  /** Null unless it is text. */
  private final @Nullable TextTally text;

  /** The numbers that are no integers, or the times that are not midnight. */
  private final Sightings misfits;

  private long values;

  /** While each value is greater than the last, all differ, however many there are. */
  private boolean ascends = true;

  ColumnTally(Field field, TallySetup setup, int commonest) {
    this.field = field;
    counts = new ValueCounts(setup.capacity(), commonest);
    misfits = new Sightings(setup.examples());
    text = field.type() == Type.TEXT ? new TextTally(field.name(), setup) : null;
  }

  Field field() {
    return field;
  }

  @Nullable TextTally text() {
    return text;
  }

  /** Takes another field for its own: one of the same type, or a decimal for an integer. */
  void become(Field other) {
    if (other.type() == Type.DECIMAL) {
      extremes.widenToDecimal();
    }
    field = other;
  }

  void limit(int capacity) {
    counts.limit(capacity);
  }

  /**
   * Counts some rows.
   *
   * @param shapes if it is text that is known to have another type
   */
  void add(Column column, Cursor cursor, @Nullable ShapeGroups shapes) {
    for (int row = 0; row < column.size(); row++) {
      if (column.isNull(row)) {
        continue;
      }
      values++;
      long hash = hash(column, row);
      ascends &= counts.add(hash, column, row) && widenRange(column, row);
      if (text != null) {
        text.add(hash, (BytesColumn) column, row, cursor, shapes);
      } else if (isMisfit(column, row)) {
        misfits.add(hash, column, row, cursor);
      }
    }
  }

  /** Values that a group takes for equal, such as 1.5 and 1.50 or 5 and 5.0, have one hash. */
  private static long hash(Column column, int row) {
    if (column instanceof LongColumn longs) {
      return HASHER.hashLongToLong(longs.getLong(row));
    } else if (column instanceof BytesColumn bytes) {
      return HASHER.hashBytesToLong(bytes.data(), bytes.start(row), bytes.length(row));
    } else if (column instanceof DoubleColumn doubles) {
      return HASHER.hashLongToLong(Double.doubleToLongBits(doubles.getDouble(row) + 0.0));
    } else if (column instanceof TimeColumn times) {
      return HASHER.hashLongIntToLong(times.epochSecond(row), times.nano(row));
    }
    BigDecimal bare = ((DecimalColumn) column).getDecimal(row).stripTrailingZeros();
    if (isInteger(bare)) {
      return HASHER.hashLongToLong(bare.longValue());
    }
    return bare.precision() <= DecimalColumn.MAX_COMPACT_SCALE
        ? HASHER.hashLongIntToLong(bare.scaleByPowerOfTen(bare.scale()).longValue(), bare.scale())
        : HASHER.hashCharsToLong(bare.toString());
  }

  /** Returns whether the value is the greatest so far. */
  private boolean widenRange(Column column, int row) {
    if (column instanceof BytesColumn bytes) {
      return extremes.add(bytes.data(), bytes.start(row), bytes.end(row));
    } else if (column instanceof DoubleColumn doubles) {
      double number = doubles.getDouble(row) + 0.0;
      return !Double.isNaN(number) && extremes.add(number);
    }
    return extremes.add(requireNonNull(column.get(row)));
  }

  private static boolean isMisfit(Column column, int row) {
    if (column instanceof DoubleColumn doubles) {
      double number = doubles.getDouble(row);
      return number != Math.rint(number) || number < -0x1p63 || number >= 0x1p63;
    } else if (column instanceof DecimalColumn decimals) {
      return !isInteger(decimals.getDecimal(row).stripTrailingZeros());
    }
    return column.type() == Type.TIMESTAMP
        && column instanceof TimeColumn times
        && (times.epochSecond(row) % SECONDS_PER_DAY != 0 || times.nano(row) != 0);
  }

  private static boolean isInteger(BigDecimal bare) {
    return bare.scale() <= 0
        && (bare.precision() - bare.scale() <= DecimalColumn.MAX_COMPACT_SCALE
            || bare.toBigInteger().bitLength() < Long.SIZE);
  }

  ColumnProfile profile(long rows) {
    ValueRange range = extremes.range(field.type());
    List<NarrowerType> narrower = narrowerThanTyped();
    TextVerdict verdict = text == null ? null : new TextVerdict(field, text);
    if (verdict != null && verdict.best() != null) {
      range = verdict.range();
      narrower = verdict.narrower();
    }
    return new ColumnProfile(
        field,
        rows - values,
        ascends ? values : Math.min(values, counts.distinct()),
        ascends || counts.isExact(),
        range,
        counts.commonest(),
        narrower);
  }

  private List<NarrowerType> narrowerThanTyped() {
    Type type =
        switch (field.type()) {
          case DECIMAL, NUMBER -> Type.INTEGER;
          case TIMESTAMP -> Type.DATE;
          default -> null;
        };
    if (type == null || values == 0 || 2 * misfits.total() > values) {
      return List.of();
    }
    List<Misfit> examples =
        misfits.examples(value -> type == Type.DATE ? "has a time of day" : whyNoInteger(value));
    return List.of(new NarrowerType(type, Map.of(), null, misfits.total(), examples));
  }

  private static String whyNoInteger(String number) {
    return number.matches("-?[0-9]+(\\.0+|…)?|.*e\\+.*")
        ? "too large for an integer"
        : "not an integer";
  }
}
