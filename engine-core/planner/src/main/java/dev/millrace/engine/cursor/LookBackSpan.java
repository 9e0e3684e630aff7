package dev.millrace.engine.cursor;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;

/** How far behind its position a run remembers rows, so that the next can look there again. */
final class LookBackSpan {
  private static final int DAY_LENGTH = 10;
  private static final BigDecimal USUAL_SECONDS = BigDecimal.valueOf(600);

  /** In any zone, a day is over so many seconds after it has begun in UTC. */
  private static final BigDecimal DAY_IS_OVER = BigDecimal.valueOf(2 * 86_400);

  private final BigDecimal asked;
  private final BigDecimal now;

  /** What is added to that which the user has asked for. */
  private BigDecimal seconds;

  private BigDecimal numbers = BigDecimal.ZERO;

  LookBackSpan(BigDecimal asked, boolean isUnset, BigDecimal now) {
    seconds = isUnset ? USUAL_SECONDS : BigDecimal.ZERO;
    this.asked = asked;
    this.now = now;
  }

  void add(Duration time, long count) {
    seconds = seconds.add(BigDecimal.valueOf(time.toSeconds()));
    numbers = BigDecimal.valueOf(count);
  }

  /** Gives up half of what was added, and returns false if nothing of that is left. */
  boolean shorten() {
    boolean hasMore = seconds.signum() > 0 || numbers.signum() > 0;
    seconds = seconds.divide(BigDecimal.valueOf(2), 0, RoundingMode.DOWN);
    numbers = numbers.divide(BigDecimal.valueOf(2), 0, RoundingMode.DOWN);
    return hasMore;
  }

  /** Returns the lowest value within it. */
  Object behind(Object highest, CursorScale scale) {
    BigDecimal added =
        switch (scale) {
          case TIMES -> isDayLongOver(highest) ? BigDecimal.ZERO : seconds;
          case NUMBERS -> numbers;
          case BYTES -> BigDecimal.ZERO;
        };
    return scale.minus(highest, asked.add(added));
  }

  /** A few minutes behind a date are a whole day's rows, which only matter around its midnight. */
  private boolean isDayLongOver(Object value) {
    boolean isDay =
        value instanceof LocalDate || (value instanceof String text && text.length() == DAY_LENGTH);
    BigDecimal start = (BigDecimal) requireNonNull(CursorScale.TIMES.rank(value));
    return isDay && now.subtract(start).compareTo(DAY_IS_OVER.add(seconds)) > 0;
  }
}
