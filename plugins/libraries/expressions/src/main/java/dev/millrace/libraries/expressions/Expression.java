package dev.millrace.libraries.expressions;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Guess;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A checked expression, for an {@link Evaluation} to run. Any number of threads can share it. */
public final class Expression {
  private final Term term;
  private final String label;

  Expression(Term term, String label) {
    this.term = term;
    this.label = label;
  }

  /** Returns the type of the result. A bare {@code null} or parameter is text. */
  public Type type() {
    return term.type();
  }

  /**
   * Returns this expression as another type: an integer widens to a decimal or a number, a date to
   * a timestamp, and null, quoted text and parameters are read as any type.
   *
   * @throws Refusal if it would take a cast
   */
  public Expression as(Type type) {
    return new Expression(Coercion.to(type, term), label);
  }

  /** Returns what is open about the type, for the {@link Field.Hints} of a field of the results. */
  public @Nullable Guess guess() {
    return term.guess();
  }

  /** Returns whether the results are text that is known to be JSON. */
  public boolean isJson() {
    return term.json();
  }

  /** Returns the digits after the point that all results have, given the fields that it may use. */
  public @Nullable Integer scale(List<Field> fields) {
    return KnownScale.of(node(), fields);
  }

  /** Returns the hints of a field of the results. */
  public Field.Hints hints() {
    return (isJson() ? Field.Hints.JSON : Field.Hints.NONE).with(guess()).asRounded(term.rounded());
  }

  /**
   * Returns this expression as numbers if it is text only by a {@linkplain #guess guess}, and
   * otherwise as it is.
   *
   * @throws Refusal if it is such text, and does not all read as numbers
   */
  public Expression asNumbers() {
    Type reading = Guesses.reading(term);
    return term.guess() == null ? this : as(Coercion.isNumeric(reading) ? reading : Type.DECIMAL);
  }

  /**
   * Returns this expression as a type in which its least and greatest are those that are meant.
   *
   * @throws Refusal if it is text by a {@linkplain #guess guess}, and there is no such type, or is
   *     JSON that a function gives
   */
  public Expression ordered() {
    return new Expression(Guesses.ordered(JsonTerms.ordered(List.of(term))).get(0), label);
  }

  /**
   * Returns {@code coalesce} of this expression and another.
   *
   * @throws Refusal if no type holds both
   */
  public Expression orElse(Expression other) {
    return new Expression(Coalescence.of(List.of(term, other.term), term.span()), label);
  }

  /** Returns this expression, with words such as {@code field "total"} before each cause. */
  public Expression labelled(String words) {
    return new Expression(term, words + ": ");
  }

  /** Returns the index of the field, if the expression is a field and nothing more. */
  public OptionalInt field() {
    return term.node() instanceof ExpressionNode.FieldValue field
        ? OptionalInt.of(field.index())
        : OptionalInt.empty();
  }

  /**
   * Returns whether some expressions are worth {@linkplain Plan#computing copies}. Comparisons and
   * plain arithmetic are not, and another plugin's function might trouble a server.
   */
  public static boolean areWorthCopies(List<Expression> expressions) {
    boolean costly = false;
    for (Expression expression : expressions) {
      if (!expression.isPure()) {
        return false;
      }
      for (ExpressionNode node : expression.node().tree()) {
        costly |= node instanceof Application call && call.kernel().isCostly();
      }
    }
    return costly;
  }

  boolean isPure() {
    for (ExpressionNode node : node().tree()) {
      if (node instanceof Application call && !call.kernel().isPure()) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether the value is known before the run. */
  public boolean isConstant() {
    return term.isConstant();
  }

  /**
   * Returns the value that is known before the run, boxed as {@link Column#get} does.
   *
   * @throws Refusal if it is not known
   */
  public @Nullable Object constant() {
    if (!isConstant()) {
      throw refusal(this + " must be a constant");
    }
    return term.constant();
  }

  /**
   * Computes an expression that was compiled with no fields, outside any pipeline.
   *
   * @param now what {@code now()} gives
   * @throws Failure if it has no value
   */
  public @Nullable Object value(Instant now) {
    SortedMap<Integer, String> causes = new TreeMap<>();
    Frame.Run run = new Frame.Run(null, causes, label, Evaluation.MOST_ROOM, now);
    Column column = node().evaluate(new Frame(Batch.of(1, List.of()), run));
    if (!causes.isEmpty()) {
      throw new Failure(String.valueOf(causes.get(0)));
    }
    return column.get(0);
  }

  /** Returns a refusal that points at the start of this expression. */
  public Refusal refusal(String message) {
    return term.span().refusal(message);
  }

  /** Returns the expression as the user wrote it, cut if it is long. */
  @Override
  public String toString() {
    return term.span().toString();
  }

  Term term() {
    return term;
  }

  ExpressionNode node() {
    return term.node();
  }

  String label() {
    return label;
  }
}
