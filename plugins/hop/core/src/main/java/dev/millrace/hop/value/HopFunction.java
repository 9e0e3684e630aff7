package dev.millrace.hop.value;

import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An expression function that does something in Hop's own way. */
public abstract class HopFunction implements ExpressionFunction {
  private final String signatures;
  private final Function<Arguments, @Nullable Object> body;

  /** Takes what {@link #signatures} and {@link #apply} give. */
  protected HopFunction(String signatures, Function<Arguments, @Nullable Object> body) {
    this.signatures = signatures;
    this.body = body;
  }

  @Override
  public final String signatures() {
    return signatures;
  }

  @Override
  public final @Nullable Object apply(Arguments arguments) {
    return body.apply(arguments);
  }
}
