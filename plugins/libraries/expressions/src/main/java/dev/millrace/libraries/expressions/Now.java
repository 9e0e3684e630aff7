package dev.millrace.libraries.expressions;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import java.time.Instant;
import java.util.List;

/** The moment at which the run first asked for one. */
record Now() implements Node {
  @Override
  public Type type() {
    return Type.INSTANT;
  }

  @Override
  public Column evaluate(Frame frame) {
    Instant now;
    try {
      now = frame.now();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException("reading the clock throws nothing", e);
    }
    return new Literal(Column.of(Type.INSTANT, List.of(now))).evaluate(frame);
  }
}
