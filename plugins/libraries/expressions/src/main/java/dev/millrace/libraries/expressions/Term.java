package dev.millrace.libraries.expressions;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Guess;
import dev.millrace.api.data.Type;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A part of an expression while it is checked.
 *
 * @param untyped whether it is null, quoted text or a parameter, which takes the type that its
 *     context needs and is text otherwise
 * @param guess what is open about the type of the fields whose values it has
 * @param json whether it is text that is known to be JSON
 * @param rounded whether it is a decimal that comes from a quotient, and never one as it was read
 */
record Term(
    ExpressionNode node,
    Span span,
    boolean untyped,
    @Nullable Guess guess,
    boolean json,
    boolean rounded) {
  /** A larger constant is computed with the rows, so that a plan stays small. */
  private static final int LARGEST_FOLDED_BYTES = 1 << 16;

  /** No output rounds a quotient to fewer. */
  private static final int FEW_PLACES = 18;

  Term(ExpressionNode node, Span span) {
    this(node, span, false, null, false, false);
  }

  static Term literal(Type type, @Nullable Object value, Span span) {
    return new Term(
        new ExpressionNode.Literal(Column.of(type, Collections.singletonList(value))), span);
  }

  static Term untyped(@Nullable String text, Span span) {
    return new Term(literal(Type.TEXT, text, span).node, span, true, null, false, false);
  }

  /** Returns a kernel's result for some operands. */
  static Term apply(Kernel kernel, Type type, Span span, Term... operands) {
    List<Term> list = List.of(operands);
    return folded(new Application(kernel, type, span, list), span, list);
  }

  /**
   * Returns a node, or its value if all its parts are constant. One that fails is left to fail with
   * the rows, since none may reach it.
   */
  static Term folded(ExpressionNode node, Span span, List<Term> parts) {
    boolean rounded = node.type() == Type.DECIMAL && isRounded(node, parts);
    for (Term part : parts) {
      if (!part.isConstant()) {
        return new Term(node, span).asRounded(rounded);
      }
    }
    Frame.Run run = new Frame.Run(null, new TreeMap<>(), "", Integer.MAX_VALUE);
    Column value = node.evaluate(new Frame(Batch.of(1, List.of()), run));
    boolean keep = run.causes().isEmpty() && value.bytes() <= LARGEST_FOLDED_BYTES;
    return new Term(keep ? new ExpressionNode.Literal(value) : node, span).asRounded(rounded);
  }

  /** Anything but arithmetic may give one of its parts as it is, as {@code coalesce} does. */
  private static boolean isRounded(ExpressionNode node, List<Term> parts) {
    Kernel kernel = node instanceof Application call ? call.kernel() : null;
    if (setsPlaces(kernel)) {
      return false;
    }
    boolean any = false;
    boolean mayBeRead = false;
    for (Term part : parts) {
      any |= part.rounded;
      mayBeRead |= part.type() == Type.DECIMAL && !part.rounded && !part.hasFewPlaces();
    }
    return kernel instanceof Arithmetic arithmetic
        ? any || arithmetic.operator() == Arithmetic.Operator.DIVIDE
        : any && !mayBeRead;
  }

  /** The places that a user has asked for are all meant. */
  private static boolean setsPlaces(@Nullable Kernel kernel) {
    return kernel instanceof RowCall call
        ? call.function() instanceof NumberFunction function && function.rounds()
        : kernel instanceof Cast.Converter cast && cast.scale() != null;
  }

  private boolean hasFewPlaces() {
    return isConstant()
        ? !(constant() instanceof BigDecimal value) || value.scale() <= FEW_PLACES
        : node instanceof Application call && call.kernel() instanceof NumericWidening;
  }

  Type type() {
    return node.type();
  }

  Term at(Span other) {
    return new Term(node, other, untyped, guess, json, rounded);
  }

  Term with(@Nullable Guess other) {
    return new Term(node, span, untyped, other, json, rounded);
  }

  Term asJson(boolean isJson) {
    return new Term(node, span, untyped, guess, isJson, rounded);
  }

  Term asRounded(boolean isRounded) {
    return new Term(node, span, untyped, guess, json, isRounded);
  }

  boolean hasNoValues() {
    return guess instanceof Guess.NoValues;
  }

  Guess.@Nullable Doubt doubt() {
    return guess instanceof Guess.Doubt doubt ? doubt : null;
  }

  boolean isNull() {
    return isConstant() && constant() == null;
  }

  /** Returns whether it has no values that could differ in kind from another term's. */
  boolean isAbsent() {
    return hasNoValues() || isNull();
  }

  boolean isConstant() {
    return node instanceof ExpressionNode.Literal;
  }

  @Nullable Object constant() {
    return ((ExpressionNode.Literal) node).value().get(0);
  }

  /** Returns a clause for a message, such as {@code the field name is text}. */
  String describe() {
    String subject = (node instanceof ExpressionNode.FieldValue ? "the field " : "") + span;
    return guess instanceof Guess.Doubt doubt
        ? doubt.explain(subject)
        : subject + " is " + noun(type());
  }

  static String noun(Type type) {
    return switch (type) {
      case TEXT, BINARY -> type.toString();
      case INTEGER, INSTANT -> "an " + type;
      default -> "a " + type;
    };
  }
}
