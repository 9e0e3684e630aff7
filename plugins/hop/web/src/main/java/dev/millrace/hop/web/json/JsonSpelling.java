package dev.millrace.hop.web.json;

import static dev.millrace.hop.value.Sql.call;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.hop.value.Sql;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The functions that spell JSON as Hop does, where the native ones choose other bytes. */
public final class JsonSpelling {
  private JsonSpelling() {}

  /** Returns the expression for a field's value: a boolean, a number, or else text in its mask. */
  static String valueOf(HopField field) {
    return switch (field.type()) {
      case BOOLEAN, INTEGER, BIGNUMBER -> field.sql();
      case NUMBER -> call("hop_json_number", field.sql());
      default -> "cast(" + field.asText() + " as text)";
    };
  }

  /** Returns the expression for an object, from those for its members. */
  static String object(Map<String, String> members) {
    return members.entrySet().stream()
        .map(member -> Sql.text(member.getKey()) + ", " + member.getValue())
        .collect(joining(", ", "json_object(", ")"));
  }

  /** Escapes what the plain output does beyond need: slashes, and two ranges of characters. */
  static String escaped(String json) {
    StringBuilder text = new StringBuilder(json.length());
    for (int i = 0; i < json.length(); i++) {
      char each = json.charAt(i);
      if ((each >= 0x7f && each <= 0x9f) || (each >= 0x2000 && each <= 0x20ff)) {
        text.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(each));
      } else {
        text.append(each == '/' ? "\\" : "").append(each);
      }
    }
    return text.toString();
  }

  /** See {@link #escaped}. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_json_escape")
  public static final class Escape extends HopFunction {
    public Escape() {
      super("text -> text", arguments -> escaped(arguments.text(0)));
    }
  }

  /** Writes a number as Java does. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_json_number")
  public static final class FromDouble extends HopFunction {
    public FromDouble() {
      super("number -> json", arguments -> spelled(arguments.number(0)));
    }

    private static String spelled(double number) {
      return Double.isFinite(number) ? Double.toString(number) : "\"" + number + "\"";
    }
  }

  /** Reads JSON and writes it again, with fractions as doubles. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_json_reread")
  public static final class Reread extends HopFunction {
    public Reread() {
      super(
          "text -> json",
          arguments ->
              JacksonText.print(JacksonText.parse(arguments.text(0), JacksonText::asDouble), ""));
    }
  }

  /** Gives one object with the members of several. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_json_merge")
  public static final class Merge extends HopFunction {
    public Merge() {
      super("text... -> json", Merge::merged);
    }

    private static String merged(Arguments objects) {
      Map<Object, Object> all = new LinkedHashMap<>();
      for (int i = 0; i < objects.size(); i++) {
        if (!(JacksonText.parse(objects.text(i), UnaryOperator.identity())
            instanceof Map<?, ?> members)) {
          throw new Failure("a fragment without its enclosing braces must be an object");
        }
        all.putAll(members);
      }
      return JacksonText.print(all, "");
    }
  }

  /** Puts an object's members on lines, for a value that is inside some objects. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_json_indent")
  public static final class Indent extends HopFunction {
    public Indent() {
      super(
          "text, boolean -> text",
          arguments ->
              JacksonText.print(
                  JacksonText.parse(arguments.text(0), UnaryOperator.identity()),
                  arguments.get(1).equals(true) ? "\n  " : "\n"));
    }
  }
}
