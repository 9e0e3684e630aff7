package dev.millrace.hop.value;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.util.Map;

/** Which ends of text lose their white space. */
public enum Trim {
  NONE(""),
  LEFT("hop_ltrim"),
  RIGHT("hop_rtrim"),
  BOTH("hop_trim");

  private final String function;

  Trim(String function) {
    this.function = function;
  }

  /** Reads an option such as {@code trim_type}. */
  public static Trim read(Options options, String path) {
    return options.choice(
        path, Map.of("", NONE, "none", NONE, "left", LEFT, "right", RIGHT, "both", BOTH));
  }

  /** Returns an expression, trimmed. */
  public String expression(String text) {
    return this == NONE ? text : Sql.call(function, text);
  }

  /** Returns text, trimmed. */
  public String apply(String text) {
    return this == NONE
        ? text
        : this == LEFT ? text.stripLeading() : this == RIGHT ? text.stripTrailing() : text.strip();
  }

  /** Trims the start. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_ltrim")
  public static final class Left extends HopFunction {
    public Left() {
      super("text -> text", arguments -> LEFT.apply(arguments.text(0)));
    }
  }

  /** Trims the end. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_rtrim")
  public static final class Right extends HopFunction {
    public Right() {
      super("text -> text", arguments -> RIGHT.apply(arguments.text(0)));
    }
  }

  /** Trims both ends. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_trim")
  public static final class Both extends HopFunction {
    public Both() {
      super("text -> text", arguments -> BOTH.apply(arguments.text(0)));
    }
  }
}
