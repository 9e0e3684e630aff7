package dev.millrace.hop.rows;

import dev.millrace.api.ExtensionOf;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** The functions that conditions and comparisons need beyond the native ones. */
public final class Functions {
  private Functions() {}

  /** Writes a number as Java does. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_double_text")
  public static final class DoubleText implements ExpressionFunction {
    @Override
    public String signatures() {
      return "number -> text";
    }

    @Override
    public Object apply(Arguments arguments) {
      return Double.toString(arguments.number(0));
    }
  }

  /** Tests whether text is in a list, which has semicolons between its items. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_in_list")
  public static final class InList implements ExpressionFunction {
    private static final Pattern SEPARATOR = Pattern.compile("(?<!\\\\);");

    /** Returns a list's items. A backslash keeps a semicolon in one, and is itself left out. */
    static List<String> items(String list) {
      List<String> parts = List.of(SEPARATOR.split(list, -1));
      int count = parts.get(parts.size() - 1).isEmpty() ? parts.size() - 1 : parts.size();
      return parts.stream().limit(count).map(item -> item.replace("\\", "")).toList();
    }

    @Override
    public String signatures() {
      return "text, text -> boolean";
    }

    @Override
    public Object apply(Arguments arguments) {
      return items(arguments.text(1)).contains(arguments.text(0));
    }
  }

  /** Writes text as a JSON string, with the escapes that Hop uses. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_json_string")
  public static final class JsonString implements ExpressionFunction {
    private static final String SPECIAL = "\"\\/\b\f\n\r\t";
    private static final String ESCAPES = "\"\\/bfnrt";

    @Override
    public String signatures() {
      return "text -> text";
    }

    @Override
    public Object apply(Arguments arguments) {
      return quoted(arguments.text(0));
    }

    static String quoted(String text) {
      StringBuilder json = new StringBuilder("\"");
      for (int i = 0; i < text.length(); i++) {
        char each = text.charAt(i);
        if (SPECIAL.indexOf(each) >= 0) {
          json.append('\\').append(ESCAPES.charAt(SPECIAL.indexOf(each)));
        } else if (Character.isISOControl(each) || (each >= 0x2000 && each <= 0x20FF)) {
          json.append("\\u").append(HexFormat.of().withUpperCase().toHexDigits(each));
        } else {
          json.append(each);
        }
      }
      return json.append('"').toString();
    }
  }
}
