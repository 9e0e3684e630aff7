package dev.millrace.libraries.expressions;

import dev.millrace.api.data.DecimalColumn;
import dev.millrace.api.run.Failure;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.concurrent.ThreadLocalRandom;

/** Functions on numbers. StrictMath gives the same bits on every machine. */
enum NumberFunction implements BuiltInFunction {
  ABS(Shapes.KEEPS_TYPE),
  ACOS(Shapes.REAL),
  ASIN(Shapes.REAL),
  ATAN(Shapes.REAL),
  ATAN2("number, number -> number"),
  CBRT(Shapes.REAL),
  CEIL(Shapes.KEEPS_TYPE),
  COS(Shapes.REAL),
  DEGREES(Shapes.REAL),
  EXP(Shapes.REAL),
  FLOOR(Shapes.KEEPS_TYPE),
  ISFINITE("number -> boolean"),
  ISINF("number -> boolean"),
  ISNAN("number -> boolean"),
  LN(Shapes.REAL),
  LOG("number, number? -> number"),
  LOG10(Shapes.REAL),
  LOG2(Shapes.REAL),
  PI("-> number"),
  POWER("number, number -> number"),
  RADIANS(Shapes.REAL),
  RANDOM("-> number"),
  ROUND(Shapes.ROUNDS),
  ROUND_EVEN(Shapes.ROUNDS),
  SIGN("number -> integer | decimal -> integer"),
  SIN(Shapes.REAL),
  SQRT(Shapes.REAL),
  TAN(Shapes.REAL),
  TRUNC(Shapes.ROUNDS);

  private static final class Shapes {
    static final String REAL = "number -> number";
    static final String KEEPS_TYPE = "integer -> integer | decimal -> decimal | number -> number";
    static final String ROUNDS =
        "integer, integer? -> integer | decimal, integer? -> decimal | number, integer? -> number";
  }

  private final String signatures;

  NumberFunction(String signatures) {
    this.signatures = signatures;
  }

  @Override
  public String signatures() {
    return signatures;
  }

  @Override
  public boolean isRepeatable() {
    return this != RANDOM;
  }

  /** Returns whether it takes a number of places. */
  boolean rounds() {
    return signatures.equals(Shapes.ROUNDS);
  }

  @Override
  public Object apply(Arguments a) {
    return switch (this) {
      case ABS -> absolute(a.get(0));
      case ACOS -> StrictMath.acos(withinOne(a.number(0)));
      case ASIN -> StrictMath.asin(withinOne(a.number(0)));
      case ATAN -> StrictMath.atan(a.number(0));
      case ATAN2 -> StrictMath.atan2(a.number(0), a.number(1));
      case CBRT -> StrictMath.cbrt(a.number(0));
      case CEIL -> round(a, RoundingMode.CEILING);
      case COS -> StrictMath.cos(a.number(0));
      case DEGREES -> StrictMath.toDegrees(a.number(0));
      case EXP -> StrictMath.exp(a.number(0));
      case FLOOR -> round(a, RoundingMode.FLOOR);
      case ISFINITE -> Double.isFinite(a.number(0));
      case ISINF -> Double.isInfinite(a.number(0));
      case ISNAN -> Double.isNaN(a.number(0));
      case LN -> StrictMath.log(positive(a.number(0)));
      case LOG, LOG10 ->
          a.size() == 1 ? logarithm(10, a.number(0)) : logarithm(a.number(0), a.number(1));
      case LOG2 -> logarithmOfTwo(positive(a.number(0)));
      case PI -> Math.PI;
      case POWER -> power(a.number(0), a.number(1));
      case RADIANS -> StrictMath.toRadians(a.number(0));
      case RANDOM -> ThreadLocalRandom.current().nextDouble();
      case ROUND -> round(a, RoundingMode.HALF_UP);
      case ROUND_EVEN -> round(a, RoundingMode.HALF_EVEN);
      case SIGN ->
          a.get(0) instanceof BigDecimal exact
              ? (long) exact.signum()
              : (long) Math.signum(a.number(0));
      case SIN -> StrictMath.sin(a.number(0));
      case SQRT -> root(a.number(0));
      case TAN -> StrictMath.tan(a.number(0));
      case TRUNC -> round(a, RoundingMode.DOWN);
    };
  }

  private static Object absolute(Object value) {
    if (value instanceof Long integer) {
      return Math.absExact(integer);
    }
    return value instanceof BigDecimal exact ? exact.abs() : (Object) Math.abs((Double) value);
  }

  private static double withinOne(double value) {
    if (Math.abs(value) > 1) {
      throw new Failure("a value outside -1 to 1");
    }
    return value;
  }

  private static double positive(double value) {
    if (value <= 0) {
      throw new Failure("the logarithm of zero or less");
    }
    return value;
  }

  private static double root(double value) {
    if (value < 0) {
      throw new Failure("the square root of a negative value");
    }
    return StrictMath.sqrt(value);
  }

  private static double logarithm(double base, double value) {
    if (base == 1) {
      throw new Failure("a logarithm to the base 1");
    }
    return StrictMath.log10(positive(value)) / StrictMath.log10(positive(base));
  }

  /** As in IEEE 754, where Java gives NaN for a power of 1 or -1 that is not finite. */
  private static double power(double base, double exponent) {
    return base == 1 || (base == -1 && Double.isInfinite(exponent))
        ? 1
        : StrictMath.pow(base, exponent);
  }

  /** The exponent is taken apart, so that powers of two give whole numbers. */
  private static double logarithmOfTwo(double value) {
    int exponent = value > 0.5 && value < 2 ? 0 : Math.getExponent(value);
    return exponent + StrictMath.log(Math.scalb(value, -exponent)) / StrictMath.log(2);
  }

  private static Object round(Arguments a, RoundingMode mode) {
    long most = DecimalColumn.MAX_DIGITS + 1;
    int places = a.size() == 1 ? 0 : (int) Math.max(-most, Math.min(most, a.integer(1)));
    if (a.get(0) instanceof BigDecimal exact) {
      return exact.setScale(Math.min(places, exact.scale()), mode);
    }
    if (a.get(0) instanceof Long integer) {
      return BigDecimal.valueOf(integer).setScale(Math.min(places, 0), mode).longValueExact();
    }
    double value = a.number(0);
    double factor = StrictMath.pow(10, Math.abs(places));
    double rounded =
        places < 0 ? whole(value / factor, mode) * factor : whole(value * factor, mode) / factor;
    if (Double.isFinite(rounded) || !Double.isFinite(value)) {
      return Double.isFinite(value) ? rounded : value;
    }
    return places < 0 ? 0.0 : value;
  }

  private static double whole(double value, RoundingMode mode) {
    double down = Math.floor(Math.abs(value));
    return switch (mode) {
      case CEILING -> Math.ceil(value);
      case FLOOR -> Math.floor(value);
      case HALF_EVEN -> Math.rint(value);
      case HALF_UP -> Math.copySign(Math.abs(value) - down >= 0.5 ? down + 1 : down, value);
      default -> Math.copySign(down, value);
    };
  }
}
