package dev.millrace.hop.value;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Rounds a value as it is written in decimals. It takes the places, and the number of a mode in
 * Hop's calculator; without one, halves go towards the larger value.
 */
@ExtensionOf(point = ExpressionFunction.class, name = "hop_round")
public final class Round extends HopFunction {
  private static final int HALF_CEILING = -1;
  private static final int MOST_PLACES = 1000;
  private static final double ALWAYS_WHOLE = 0x1p52;

  public Round() {
    super(
        "integer, integer?, integer? -> integer | decimal, integer?, integer? -> decimal"
            + " | number, integer?, integer? -> number",
        arguments ->
            round(
                arguments.get(0),
                arguments.size() > 1 ? arguments.integer(1) : 0,
                arguments.size() > 2 ? arguments.integer(2) : HALF_CEILING));
  }

  private static Object round(Object value, long places, long mode) {
    if (places < -MOST_PLACES || places > MOST_PLACES) {
      throw new Failure("more than " + MOST_PLACES + " places");
    } else if (mode < HALF_CEILING || mode >= RoundingMode.values().length) {
      throw new Failure("a rounding mode that is not from -1 to 7");
    } else if (value instanceof Long whole) {
      return scaled(BigDecimal.valueOf(whole), Math.min(places, 0), mode).longValueExact();
    } else if (value instanceof Double number) {
      if (places == 0 && mode == HALF_CEILING && Math.abs(number) < ALWAYS_WHOLE) {
        return (double) Math.round(number);
      }
      return Double.isFinite(number)
          ? scaled(BigDecimal.valueOf(number), places, mode).doubleValue()
          : number;
    }
    return scaled((BigDecimal) value, places, mode);
  }

  private static BigDecimal scaled(BigDecimal value, long places, long mode) {
    RoundingMode upwards = value.signum() < 0 ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP;
    return value
        .setScale((int) places, mode == HALF_CEILING ? upwards : RoundingMode.valueOf((int) mode))
        .setScale((int) Math.max(places, 0), RoundingMode.UNNECESSARY);
  }
}
