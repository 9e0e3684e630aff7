package dev.millrace.hop.fields.calculator;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.libraries.expressions.ExpressionFunction;

/** Arithmetic that gives an infinity or NaN where the native operator fails the row. */
public final class FloatingPoint {
  private FloatingPoint() {}

  /** Divides. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_divide")
  public static final class Divide extends HopFunction {
    public Divide() {
      super("number, number -> number", arguments -> arguments.number(0) / arguments.number(1));
    }
  }

  /** Gives what a division leaves. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_remainder")
  public static final class Remainder extends HopFunction {
    public Remainder() {
      super("number, number -> number", arguments -> arguments.number(0) % arguments.number(1));
    }
  }

  /** Gives a square root. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_sqrt")
  public static final class Root extends HopFunction {
    public Root() {
      super("number -> number", arguments -> Math.sqrt(arguments.number(0)));
    }
  }
}
