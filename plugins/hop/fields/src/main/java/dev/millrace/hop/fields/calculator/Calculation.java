package dev.millrace.hop.fields.calculator;

import dev.millrace.hop.value.HopType;
import java.util.Optional;
import java.util.function.Function;

/**
 * One kind of calculation.
 *
 * @param usual the type of its field if the file names none; if it is empty, that of the value
 */
record Calculation(Optional<HopType> usual, Function<Inputs, Result> formula) {
  /** An expression, and its type before it is converted to the field's. */
  record Result(String expression, HopType type) {}

  /** Returns one whose value may have another type than the usual. */
  static Calculation usually(HopType usual, Function<Inputs, Result> formula) {
    return new Calculation(Optional.of(usual), formula);
  }

  /** Returns one whose value always has one type. */
  static Calculation giving(HopType type, Function<Inputs, String> formula) {
    return usually(type, inputs -> new Result(formula.apply(inputs), type));
  }
}
