package dev.millrace.hop.value;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The functions that read and write text in Hop's masks. Each takes the value, the mask, and
 * perhaps symbols such as {@code 'decimal=,|group=.'}.
 */
public final class Functions {
  private Functions() {}

  private static Masks masksOf(Arguments arguments) {
    return Masks.of(arguments.text(1), arguments.size() > 2 ? arguments.text(2) : "");
  }

  /** Writes a number or a time. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_text")
  public static final class ToText implements ExpressionFunction {
    @Override
    public String signatures() {
      return Stream.of("integer", "decimal", "number", "timestamp")
          .map(type -> type + ", text, text? -> text")
          .collect(joining(" | "));
    }

    @Override
    public Object apply(Arguments arguments) {
      return masksOf(arguments).print(arguments.get(0));
    }
  }

  /** Reads one type. */
  public abstract static class FromText implements ExpressionFunction {
    private final HopType type;

    FromText(HopType type) {
      this.type = type;
    }

    @Override
    public String signatures() {
      return "text, text, text? -> " + type.type();
    }

    @Override
    public @Nullable Object apply(Arguments arguments) {
      return masksOf(arguments).parse(arguments.text(0), type);
    }
  }

  /** Reads an integer. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_integer")
  public static final class ToInteger extends FromText {
    public ToInteger() {
      super(HopType.INTEGER);
    }
  }

  /** Reads a number. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_number")
  public static final class ToNumber extends FromText {
    public ToNumber() {
      super(HopType.NUMBER);
    }
  }

  /** Reads a decimal. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_bignumber")
  public static final class ToBigNumber extends FromText {
    public ToBigNumber() {
      super(HopType.BIGNUMBER);
    }
  }

  /** Reads a date. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_date")
  public static final class ToDate extends FromText {
    public ToDate() {
      super(HopType.DATE);
    }
  }

  /** Reads a timestamp. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_timestamp")
  public static final class ToTimestamp extends FromText {
    public ToTimestamp() {
      super(HopType.TIMESTAMP);
    }
  }
}
