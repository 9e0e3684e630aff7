package dev.millrace.hop.fields;

import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.value.Conversions;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.regex.Pattern;

/** Values that a transform's options give as text. */
public final class Given {
  private static final Pattern RESOLVER = Pattern.compile("#\\{[^:}]+:[^}]*}");

  private Given() {}

  /** Returns text as it is, unless it asks one of Hop's variable resolvers for a value. */
  public static String withoutResolvers(String text) {
    if (RESOLVER.matcher(text).find()) {
      throw new Unsupported("a variable resolver", "give the value as a variable");
    }
    return text;
  }

  /**
   * Returns the expression for text with variables, as a value of a field. Text that does not fit
   * fails only the rows that need it.
   */
  public static String value(String text, HopField field, Variables variables) {
    String expression = variables.expression(text);
    return text.isEmpty() || expression.equals(Sql.text(text))
        ? literal(text, field)
        : Conversions.convert(expression, HopType.STRING, field.type(), field.format());
  }

  /** Like {@link #value}, for text in which no variables are filled in. */
  public static String literal(String text, HopField field) {
    return text.isEmpty() || (field.type() != HopType.UUID && fits(text, field))
        ? field.constant(text)
        : Conversions.convert(Sql.text(text), HopType.STRING, field.type(), field.format());
  }

  private static boolean fits(String text, HopField field) {
    try {
      field.parse(text);
      return true;
    } catch (Refusal e) {
      return false;
    }
  }

  /** Returns a whole number, or a fallback for any other text, as Hop does. */
  public static int whole(String text, int fallback, Variables variables) {
    String value = variables.fixed(text);
    return value.matches("[-+]?\\d{1,9}") ? Integer.parseInt(value) : fallback;
  }
}
