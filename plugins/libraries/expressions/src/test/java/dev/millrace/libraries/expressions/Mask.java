package dev.millrace.libraries.expressions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import java.util.Arrays;

@ExtensionOf(point = ExpressionFunction.class, name = "mask")
public final class Mask implements ExpressionFunction {
  @Override
  public String signatures() {
    return "text, integer? -> text";
  }

  @Override
  public Object apply(Arguments arguments) {
    int[] points = arguments.text(0).codePoints().toArray();
    long shown = arguments.size() > 1 ? arguments.integer(1) : 4;
    if (shown < 0) {
      throw new Failure("a negative count");
    }
    Arrays.fill(points, 0, (int) Math.max(0, points.length - shown), '*');
    return new String(points, 0, points.length);
  }
}
