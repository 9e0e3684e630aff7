package dev.millrace.libraries.expressions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/**
 * A function that expressions can call. A plugin adds one with {@link ExtensionOf}, under a name
 * that the language does not use. All threads share it, so it holds no state.
 */
public interface ExpressionFunction extends ExtensionPoint {
  /**
   * Returns the types that it takes and gives, such as {@code "text, integer? -> text"}. A question
   * mark makes one of the last arguments optional, and {@code |} stands between signatures.
   */
  String signatures();

  /**
   * Returns one row's result: null, or of the result type's {@linkplain Type#javaClass class}. It
   * is not called if an argument is null; the result is null then.
   *
   * @throws Failure to fail the row, with a phrase such as "a negative length"; the call and its
   *     values are added
   */
  @Nullable Object apply(Arguments arguments);

  /** Returns whether equal arguments give equal results, so that a constant call is made once. */
  default boolean isRepeatable() {
    return true;
  }
}
