package dev.millrace.libraries.expressions;

import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the digits after the point that all of an expression's decimals have. An output whose
 * columns have one scale needs that to keep 12.50 as it is.
 */
final class KnownScale {
  /** From here on, a column's scale only stands for any. */
  private static final int ANY = 30;

  /** A longer chain is not followed, since it could use up the stack. */
  private static final int DEEPEST = 100;

  private KnownScale() {}

  static @Nullable Integer of(ExpressionNode node, List<Field> fields) {
    return node.type() == Type.DECIMAL ? of(node, fields, DEEPEST) : null;
  }

  /** A constant has none, since a parameter may give it other digits in the next run. */
  private static @Nullable Integer of(ExpressionNode node, List<Field> fields, int depth) {
    Integer scale = null;
    if (node.type() == Type.INTEGER) {
      scale = 0;
    } else if (node.type() != Type.DECIMAL || depth == 0) {
      return null;
    } else if (node instanceof ExpressionNode.FieldValue field) {
      scale = fields.get(field.index()).hints().precision();
    } else if (node instanceof Application call) {
      scale = ofCall(call, fields, depth - 1);
    }
    return scale != null && scale >= 0 && scale < ANY ? scale : null;
  }

  private static @Nullable Integer ofCall(Application call, List<Field> fields, int depth) {
    if (call.kernel() instanceof Cast.Converter cast) {
      return cast.scale();
    } else if (call.kernel() instanceof NumericWidening) {
      return of(call.operand(0), fields, depth);
    } else if (call.kernel() instanceof Arithmetic arithmetic) {
      Integer left = of(call.operand(0), fields, depth);
      Integer right = of(call.operand(1), fields, depth);
      if (left != null && right != null) {
        return switch (arithmetic.operator()) {
          case ADD, SUBTRACT, REMAINDER -> Math.max(left, right);
          case MULTIPLY -> left + right;
          case DIVIDE -> null;
        };
      }
    }
    return null;
  }
}
