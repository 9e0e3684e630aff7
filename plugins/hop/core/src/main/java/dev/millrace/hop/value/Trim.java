package dev.millrace.hop.value;

import dev.millrace.hop.file.Options;
import java.util.Map;

/** Which ends of text lose their spaces, tabs and line ends. */
public enum Trim {
  NONE(""),
  LEFT("ltrim"),
  RIGHT("rtrim"),
  BOTH("trim");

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
    return this == NONE ? text : Sql.call(function, text, "concat(' ', chr(9), chr(10), chr(13))");
  }

  /** Returns text, trimmed. */
  public String apply(String text) {
    return this == NONE
        ? text
        : this == LEFT ? text.stripLeading() : this == RIGHT ? text.stripTrailing() : text.strip();
  }
}
