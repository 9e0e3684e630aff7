package dev.millrace.hop.value;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The functions that read and write text in Hop's masks. Each takes the value, the mask, and
 * perhaps symbols such as {@code 'decimal=,|group=.'}.
 */
public final class Functions {
  private Functions() {}

  private static Masks masksOf(Arguments arguments) {
    return Masks.of(
        arguments.size() > 1 ? arguments.text(1) : "",
        arguments.size() > 2 ? arguments.text(2) : "");
  }

  /** Writes a number, a time or bytes. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_text")
  public static final class ToText implements ExpressionFunction {
    @Override
    public String signatures() {
      return Stream.of("integer", "decimal", "number", "timestamp", "binary")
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
      return "text, text?, text? -> " + type.type();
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

  /** Gives the bytes of text. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_binary")
  public static final class ToBinary extends FromText {
    public ToBinary() {
      super(HopType.BINARY);
    }
  }

  /** Reads a UUID, and writes it in the usual form. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_uuid")
  public static final class ToUuid extends HopFunction {
    public ToUuid() {
      super("text -> text", arguments -> normal(arguments.text(0).strip()));
    }

    private static @Nullable String normal(String text) {
      try {
        return text.isEmpty() ? null : UUID.fromString(text).toString();
      } catch (IllegalArgumentException e) {
        throw new Failure("not a UUID", e);
      }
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
