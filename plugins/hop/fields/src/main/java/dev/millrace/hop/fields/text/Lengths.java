package dev.millrace.hop.fields.text;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import org.jspecify.annotations.Nullable;

/** Functions that measure, cut and pad text. Hop counts UTF-16 units, so an emoji is two. */
public final class Lengths {
  private static final int WIDEST = 1 << 24;

  private Lengths() {}

  /** Gives the length. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_length")
  public static final class Length extends HopFunction {
    public Length() {
      super("text -> integer", arguments -> (long) arguments.text(0).length());
    }
  }

  /** Gives a part between two offsets, which count from the end if they are negative. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_cut")
  public static final class Cut extends HopFunction {
    public Cut() {
      super(
          "text, integer, integer -> text",
          arguments -> cut(arguments.text(0), arguments.integer(1), arguments.integer(2)));
    }

    private static @Nullable String cut(String text, long from, long to) {
      int length = text.length();
      if (length == 0 || (from == 0 && to == 0)) {
        return text;
      } else if (from >= 0 && to >= 0) {
        return from > length || to < from
            ? null
            : text.substring((int) from, (int) Math.min(to, length));
      } else if (from <= 0 && to < 0) {
        return from < -length || from < to
            ? null
            : text.substring((int) Math.max(0, length + to), (int) (length + from));
      }
      return text;
    }
  }

  /** Fills text up to a width at its start. Empty text stays empty, and none is cut. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_lpad")
  public static final class PadLeft extends HopFunction {
    public PadLeft() {
      super("text, integer, text -> text", arguments -> pad(arguments, true));
    }
  }

  /** Does the same at its end. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_rpad")
  public static final class PadRight extends HopFunction {
    public PadRight() {
      super("text, integer, text -> text", arguments -> pad(arguments, false));
    }
  }

  private static String pad(Arguments arguments, boolean left) {
    String text = arguments.text(0);
    long width = arguments.integer(1);
    String filler = arguments.text(2);
    if (text.isEmpty() || filler.isEmpty() || width <= text.length()) {
      return text;
    } else if (width > WIDEST) {
      throw new Failure("too large a width");
    }
    int missing = (int) width - text.length();
    String filling = filler.repeat(missing / filler.length() + 1);
    return left
        ? filling.substring(filling.length() - missing) + text
        : text + filling.substring(0, missing);
  }
}
