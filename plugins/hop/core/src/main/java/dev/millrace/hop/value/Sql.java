package dev.millrace.hop.value;

import dev.millrace.api.data.Type;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes pieces of native expressions, so that names and values stay what they are. */
public final class Sql {
  private static final Pattern PLAIN =
      Pattern.compile("[a-z_][a-z0-9_]*", Pattern.CASE_INSENSITIVE);
  private static final Set<String> WORDS =
      Set.of(
          ("and as at between binary boolean both by case cast current_timestamp date decimal distinct else end escape false for from"
                  + " ilike in instant integer interval is leading like not null number or text then time timestamp trailing true when zone")
              .split(" "));

  private Sql() {}

  /** Returns a field. */
  public static String name(String field) {
    return PLAIN.matcher(field).matches() && !WORDS.contains(field.toLowerCase(Locale.ROOT))
        ? field
        : '"' + field.replace("\"", "\"\"") + '"';
  }

  /** Returns constant text. */
  public static String text(String value) {
    return "'" + value.replace("'", "''") + "'";
  }

  /** Returns a constant, which is null or of the type's Java class. */
  public static String constant(@Nullable Object value, Type type) {
    if (value == null) {
      return "cast(null as " + type + ")";
    }
    String printed = type.print(value);
    boolean bare =
        type == Type.BOOLEAN
            || (type == Type.INTEGER && !printed.startsWith("-"))
            || (type == Type.DECIMAL && printed.matches("\\d+\\.\\d+"));
    return bare ? printed : type == Type.TEXT ? text(printed) : type + " " + text(printed);
  }

  /** Returns a call of a function. */
  public static String call(String function, String... arguments) {
    return function + "(" + String.join(", ", arguments) + ")";
  }
}
