package dev.millrace.hop.fields.calculator;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.stream.LongStream;

/**
 * Counts Mondays to Fridays from one time to another, with both ends; below zero if that is
 * earlier.
 */
@ExtensionOf(point = ExpressionFunction.class, name = "hop_working_days")
public final class WorkingDays extends HopFunction {
  public WorkingDays() {
    super(
        "timestamp, timestamp -> integer",
        arguments -> count((LocalDateTime) arguments.get(0), (LocalDateTime) arguments.get(1)));
  }

  private static long count(LocalDateTime start, LocalDateTime end) {
    if (start.isAfter(end)) {
      return -count(/* start= */ end, /* end= */ start);
    }
    long days = ChronoUnit.DAYS.between(start, end) + 1;
    return days / 7 * 5
        + LongStream.range(0, days % 7)
            .filter(day -> start.getDayOfWeek().plus(day).compareTo(DayOfWeek.FRIDAY) <= 0)
            .count();
  }
}
