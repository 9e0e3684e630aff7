package dev.millrace.hop.fields.text;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.value.Conversions;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import dev.millrace.hop.value.Trim;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import org.jspecify.annotations.Nullable;

/**
 * A field that is read from a piece of other text.
 *
 * @param nullIf the text that stands for null, in any case; if it is empty, blank text does
 * @param ifNull the text to read in place of that
 */
public record Piece(HopField field, String nullIf, String ifNull, Trim trim) {
  static Piece read(Options field) {
    return new Piece(
        HopField.read(field),
        field.text("nullif"),
        field.text("ifnull"),
        Trim.read(field, "trimtype"));
  }

  /** Returns the expression for its value, from that for the piece. */
  String from(String text) {
    String cleaned;
    if (!ifNull.isEmpty()) {
      cleaned =
          Sql.call("hop_present", "coalesce(" + text + ", '')", Sql.text(nullIf), Sql.text(ifNull));
    } else if (!nullIf.isEmpty()) {
      cleaned = Sql.call("hop_present", text, Sql.text(nullIf));
    } else {
      cleaned =
          field.type().isNumeric() || field.type().isTime() ? text : Sql.call("hop_present", text);
    }
    return Conversions.convert(
        trim.expression(cleaned), HopType.STRING, field.type(), field.format());
  }

  /** Gives text, or what its further arguments say if it stands for null. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_present")
  public static final class Present extends HopFunction {
    public Present() {
      super("text, text?, text? -> text", Present::present);
    }

    private static @Nullable String present(Arguments arguments) {
      String nullIf = arguments.size() > 1 ? arguments.text(1) : "";
      String text = arguments.text(0);
      if (arguments.size() > 2 && isAbsent(text, nullIf)) {
        text = arguments.text(2);
      }
      return isAbsent(text, nullIf) ? null : text;
    }

    private static boolean isAbsent(String text, String nullIf) {
      return text.isEmpty()
          || (text.regionMatches(true, 0, nullIf, 0, nullIf.length())
              && text.substring(nullIf.length()).isBlank());
    }
  }
}
