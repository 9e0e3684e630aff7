package dev.millrace.hop.fields.calculator;

import static dev.millrace.hop.value.HopType.BIGNUMBER;
import static dev.millrace.hop.value.HopType.BOOLEAN;
import static dev.millrace.hop.value.HopType.INTEGER;
import static dev.millrace.hop.value.HopType.NUMBER;
import static dev.millrace.hop.value.HopType.STRING;
import static dev.millrace.hop.value.Sql.call;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.fields.calculator.Calculation.Result;
import dev.millrace.hop.value.Conversions;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Arithmetic. Hop converts the other operands to the type of A, and computes in that. */
final class NumberCalculations {
  private static final String HALF_UP = "4";

  /** The operands of one calculation, in the type that it computes in. */
  private record Terms(Inputs inputs, HopType type) {
    String a() {
      return inputs.a().to(type);
    }

    String b() {
      return inputs.b().to(type);
    }

    String c() {
      return inputs.c().to(type);
    }

    /** A number that is divided by zero gives an infinity. */
    String quotient(String dividend, String divisor) {
      return type == NUMBER
          ? call("hop_divide", dividend, divisor)
          : dividend + (type == INTEGER ? " // " : " / ") + divisor;
    }

    String percentOfA() {
      return a() + " * " + b() + (type == INTEGER ? " // 100" : " / 100");
    }

    String root(String number) {
      return Conversions.convert(
          call(type == NUMBER ? "hop_sqrt" : "sqrt", number), NUMBER, type, Format.NONE);
    }

    String whole(int operand) {
      return inputs.field(operand).to(INTEGER);
    }
  }

  private NumberCalculations() {}

  static @Nullable Calculation named(String code) {
    return switch (code) {
      case "ADD" -> Calculation.usually(NUMBER, in -> sum(in, 2));
      case "ADD3" -> Calculation.usually(NUMBER, in -> sum(in, 3));
      case "SUBTRACT" -> Calculation.usually(NUMBER, NumberCalculations::difference);
      case "MULTIPLY" -> Calculation.usually(NUMBER, NumberCalculations::product);
      case "REMAINDER" -> Calculation.usually(NUMBER, NumberCalculations::remainder);
      case "DIVIDE" -> numeric(NUMBER, t -> t.quotient(t.a(), t.b()));
      case "SQUARE" -> numeric(NUMBER, t -> t.a() + " * " + t.a());
      case "SQUARE_ROOT" -> numeric(NUMBER, t -> t.root(t.a()));
      case "PERCENT_1" -> numeric(NUMBER, t -> t.quotient("100 * " + t.a(), t.b()));
      case "PERCENT_2" -> numeric(NUMBER, t -> t.a() + " - " + t.percentOfA());
      case "PERCENT_3" -> numeric(NUMBER, t -> t.a() + " + " + t.percentOfA());
      case "COMBINATION_1" -> numeric(NUMBER, t -> t.a() + " + " + t.b() + " * " + t.c());
      case "COMBINATION_2" ->
          numeric(NUMBER, t -> t.root(t.a() + " * " + t.a() + " + " + t.b() + " * " + t.b()));
      case "ROUND_1" -> numeric(INTEGER, t -> call("hop_round", t.a()));
      case "ROUND_2" -> numeric(NUMBER, t -> call("hop_round", t.a(), t.whole(1)));
      case "ROUND_STD_1" -> numeric(INTEGER, t -> call("hop_round", t.a(), "0", HALF_UP));
      case "ROUND_STD_2" -> numeric(NUMBER, t -> call("hop_round", t.a(), t.whole(1), HALF_UP));
      case "ROUND_CUSTOM_1" -> numeric(NUMBER, t -> call("hop_round", t.a(), "0", t.whole(1)));
      case "ROUND_CUSTOM_2" ->
          numeric(NUMBER, t -> call("hop_round", t.a(), t.whole(1), t.whole(2)));
      case "CEIL" -> numeric(INTEGER, t -> call("ceil", t.a()));
      case "FLOOR" -> numeric(INTEGER, t -> call("floor", t.a()));
      case "ABS" -> numeric(INTEGER, t -> call("abs", t.a()));
      default -> null;
    };
  }

  private static Calculation numeric(HopType usual, Function<Terms, String> formula) {
    return Calculation.usually(usual, in -> inType(in, in.a().type(), formula));
  }

  private static Result inType(Inputs in, HopType type, Function<Terms, String> formula) {
    if (!type.isNumeric()) {
      throw new Refusal(
          "the calculation of %s needs numbers, not %s"
              .formatted(Failure.quote(in.target().name()), type.type()));
    }
    return new Result(formula.apply(new Terms(in, type)), type);
  }

  private static Result sum(Inputs in, int count) {
    HopType type = in.a().type();
    List<String> terms = IntStream.range(0, count).mapToObj(i -> in.field(i).to(type)).toList();
    if (type == STRING) {
      return new Result(String.join(" || ", terms), STRING);
    } else if (type == BOOLEAN) {
      // Unlike "or", this is null if any is.
      return new Result(
          terms.stream()
              .map(term -> "cast(" + term + " as integer)")
              .collect(joining(" + ", "(", " > 0)")),
          BOOLEAN);
    }
    return inType(in, type, t -> String.join(" + ", terms));
  }

  private static Result difference(Inputs in) {
    HopType type = in.a().type();
    return inType(in, type.isNumeric() ? type : INTEGER, t -> t.a() + " - " + t.b());
  }

  private static Result product(Inputs in) {
    if (in.a().type() == STRING && in.b().type().isNumeric()) {
      return new Result(call("repeat", in.a().sql(), in.b().to(INTEGER)), STRING);
    } else if (in.b().type() == STRING && in.a().type().isNumeric()) {
      return new Result(call("repeat", in.b().sql(), in.a().to(INTEGER)), STRING);
    }
    // Beside a decimal, an integer needs no cast.
    return inType(
        in,
        in.a().type(),
        t ->
            t.a()
                + " * "
                + (t.type == BIGNUMBER && in.b().type() == INTEGER ? in.b().sql() : t.b()));
  }

  /** This alone computes in the type of its result. */
  private static Result remainder(Inputs in) {
    return inType(
        in,
        in.target().type(),
        t -> t.type == NUMBER ? call("hop_remainder", t.a(), t.b()) : t.a() + " % " + t.b());
  }
}
