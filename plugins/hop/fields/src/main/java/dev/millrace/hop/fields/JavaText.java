package dev.millrace.hop.fields;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.hop.value.Sql;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Writes a value as Java prints the object that holds it in Hop, with no regard to its mask. */
@ExtensionOf(point = ExpressionFunction.class, name = "hop_java_text")
public final class JavaText extends HopFunction {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
          .toFormatter(Locale.ROOT);

  public JavaText() {
    super(
        "number -> text | decimal -> text | timestamp -> text",
        arguments ->
            arguments.get(0) instanceof LocalDateTime time
                ? TIMESTAMP.format(time)
                : arguments.get(0).toString());
  }

  /** Returns the expression for a field. */
  public static String of(HopField field) {
    return switch (field.type()) {
      case INTEGER, BOOLEAN -> "cast(" + field.sql() + " as text)";
      case NUMBER, BIGNUMBER, TIMESTAMP -> Sql.call("hop_java_text", field.sql());
      case DATE -> field.with(Format.NONE.withMask("EEE MMM dd HH:mm:ss zzz yyyy")).asText();
      default -> field.asText();
    };
  }
}
