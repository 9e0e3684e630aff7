package dev.millrace.hop.fields.adding;

import dev.millrace.hop.value.HopFunction;
import dev.millrace.libraries.expressions.Arguments;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function that must be called for each row, whatever its arguments. */
public abstract class Changing extends HopFunction {
  Changing(String signatures, Function<Arguments, @Nullable Object> body) {
    super(signatures, body);
  }

  @Override
  public final boolean isRepeatable() {
    return false;
  }
}
