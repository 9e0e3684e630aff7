package dev.millrace.engine.cursor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Type;
import dev.millrace.api.incremental.CursorValues;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How the values of a cursor compare. Each has a rank: a number, seconds since 1970, or bytes. */
enum CursorScale {
  NUMBERS,
  TIMES,
  BYTES;

  private static final Pattern ZONE = Pattern.compile("[ZC+-]");
  private static final int DAY_LENGTH = 10;
  private static final int NANO_DIGITS = 9;

  /** Returns that of a type. For text, it takes a value to tell. */
  static @Nullable CursorScale of(Type type) {
    return switch (type) {
      case INTEGER, DECIMAL, NUMBER -> NUMBERS;
      case DATE, TIMESTAMP, INSTANT -> TIMES;
      case BINARY -> BYTES;
      case TEXT, BOOLEAN -> null;
    };
  }

  /** Times in several spellings would be out of order as text. */
  static CursorScale ofText(String value) {
    return CursorValues.timeOf(value) == null ? BYTES : TIMES;
  }

  /** Returns null for a value that has no place on the scale, such as NaN. */
  @Nullable Object rank(@Nullable Object value) {
    if (value == null) {
      return null;
    } else if (this == BYTES) {
      return value instanceof String text ? text.getBytes(UTF_8) : value;
    } else if (this == TIMES) {
      Instant time = CursorValues.timeOf(value);
      return time == null ? null : seconds(time);
    } else if (value instanceof Double number) {
      return Double.isFinite(number) ? BigDecimal.valueOf(number) : null;
    }
    return value instanceof Long whole ? BigDecimal.valueOf(whole) : value;
  }

  static int compare(Object rank, Object other) {
    return rank instanceof BigDecimal number
        ? number.compareTo((BigDecimal) other)
        : Arrays.compareUnsigned((byte[]) rank, (byte[]) other);
  }

  static BigDecimal seconds(Instant time) {
    return BigDecimal.valueOf(time.getEpochSecond())
        .add(BigDecimal.valueOf(time.getNano(), NANO_DIGITS));
  }

  /** Returns a value of the same type and spelling that is at least so much lower. */
  Object minus(Object value, BigDecimal amount) {
    if (amount.signum() == 0) {
      return value;
    }
    BigDecimal rank = ((BigDecimal) requireNonNull(rank(value))).subtract(amount);
    BigDecimal whole = rank.setScale(0, RoundingMode.FLOOR);
    if (value instanceof Long) {
      return whole.max(BigDecimal.valueOf(Long.MIN_VALUE)).longValue();
    } else if (this == NUMBERS) {
      return value instanceof Double ? (Object) rank.doubleValue() : rank;
    }
    long nanos = rank.subtract(whole).movePointRight(NANO_DIGITS).longValue();
    return like(value, Instant.ofEpochSecond(whole.longValue(), nanos));
  }

  /** Returns a time in the type and spelling of another. */
  static Object like(Object model, Instant time) {
    LocalDateTime local = LocalDateTime.ofInstant(time, UTC);
    if (model instanceof Instant) {
      return time;
    } else if (model instanceof LocalDateTime) {
      return local;
    } else if (model instanceof LocalDate) {
      return local.toLocalDate();
    }
    String text = model.toString();
    if (text.length() <= DAY_LENGTH || CursorValues.timeOf(text) == null) {
      return local.toLocalDate().toString();
    }
    return Type.TIMESTAMP.print(local).replace('T', text.charAt(DAY_LENGTH))
        + (ZONE.matcher(text).find(DAY_LENGTH) ? "Z" : "");
  }
}
