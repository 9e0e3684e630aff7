package dev.millrace.hop.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.project.FileScheme;
import dev.millrace.hop.value.Masks;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.time.LocalDateTime;

/** The functions that a text file output needs. */
public final class Functions {
  private Functions() {}

  /** Encloses text that holds its enclosure or a trigger. An empty trigger is in all text. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_enclose")
  public static final class Enclose implements ExpressionFunction {
    @Override
    public String signatures() {
      return "text, text, text -> text";
    }

    @Override
    public Object apply(Arguments arguments) {
      String text = arguments.text(0);
      String enclosure = arguments.text(1);
      return !text.isEmpty() && (text.contains(enclosure) || text.contains(arguments.text(2)))
          ? enclosure + text.replace(enclosure, enclosure + enclosure) + enclosure
          : text;
    }
  }

  /** Writes a value as Java does. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_dump")
  public static final class Dump implements ExpressionFunction {
    @Override
    public String signatures() {
      return "decimal -> text | number -> text | timestamp -> text";
    }

    @Override
    public Object apply(Arguments arguments) {
      Object value = arguments.get(0);
      return value instanceof LocalDateTime
          ? Masks.of("yyyy-MM-dd HH:mm:ss.SSSSSSSSS", "").print(value).replaceFirst("0{1,8}$", "")
          : value.toString();
    }
  }

  /** Gives the absolute path or the address for the name of a file. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_path")
  public static final class ToPath implements ExpressionFunction {
    @Override
    public String signatures() {
      return "text -> text";
    }

    @Override
    public Object apply(Arguments arguments) {
      return FileScheme.output(arguments.text(0));
    }
  }
}
