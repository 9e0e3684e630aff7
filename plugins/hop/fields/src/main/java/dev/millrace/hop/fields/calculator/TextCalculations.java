package dev.millrace.hop.fields.calculator;

import static dev.millrace.hop.value.HopType.BINARY;
import static dev.millrace.hop.value.HopType.INTEGER;
import static dev.millrace.hop.value.HopType.NUMBER;
import static dev.millrace.hop.value.HopType.STRING;
import static dev.millrace.hop.value.Sql.call;

import dev.millrace.hop.fields.JavaText;
import dev.millrace.hop.fields.text.Edit;
import dev.millrace.hop.value.Conversions;
import dev.millrace.hop.value.HopType;
import org.jspecify.annotations.Nullable;

/** Calculations with text. */
final class TextCalculations {
  private TextCalculations() {}

  static @Nullable Calculation named(String code) {
    return switch (code) {
      case "UPPER_CASE" -> edit(Edit.UPPER);
      case "LOWER_CASE" -> edit(Edit.LOWER);
      case "INIT_CAP" -> edit(Edit.CAPITALS);
      case "MASK_XML" -> edit(Edit.ESCAPE_XML);
      case "UNESCAPE_XML" -> edit(Edit.UNESCAPE_XML);
      case "ESCAPE_HTML" -> edit(Edit.ESCAPE_HTML);
      case "UNESCAPE_HTML" -> edit(Edit.UNESCAPE_HTML);
      case "ESCAPE_SQL" -> edit(Edit.ESCAPE_SQL);
      case "REMOVE_CR" -> edit(Edit.REMOVE_CR);
      case "REMOVE_LF" -> edit(Edit.REMOVE_LF);
      case "REMOVE_CRLF" -> edit(Edit.REMOVE_CRLF);
      case "REMOVE_TAB" -> edit(Edit.REMOVE_TAB);
      case "GET_ONLY_DIGITS" -> edit(Edit.ONLY_DIGITS);
      case "REMOVE_DIGITS" -> edit(Edit.REMOVE_DIGITS);
      case "URL_ENCODE" -> edit(Edit.URL_ENCODE);
      case "URL_DECODE" -> edit(Edit.URL_DECODE);
      case "SOUNDEX" -> edit(Edit.SOUNDEX);
      case "REFINED_SOUNDEX" -> edit(Edit.REFINED_SOUNDEX);
      case "METAPHONE" -> edit(Edit.METAPHONE);
      case "DOUBLE_METAPHONE" -> edit(Edit.DOUBLE_METAPHONE);
      case "BYTE_TO_HEX_ENCODE" -> recode(Edit.BYTES_TO_HEX);
      case "HEX_TO_BYTE_DECODE" -> recode(Edit.HEX_TO_BYTES);
      case "CHAR_TO_HEX_ENCODE" -> recode(Edit.CHARACTERS_TO_HEX);
      case "HEX_TO_CHAR_DECODE" -> recode(Edit.HEX_TO_CHARACTERS);
      case "USE_CDATA" ->
          Calculation.giving(STRING, in -> "'<![CDATA[' || " + JavaText.of(in.a()) + " || ']]>'");
      case "STRING_LEN" ->
          Calculation.giving(
              INTEGER, in -> call("coalesce", call("hop_length", JavaText.of(in.a())), "0"));
      case "BASE64_ENCODE" -> Calculation.giving(STRING, in -> call("rtrim", base64(in), "'='"));
      case "BASE64_ENCODE_PADDED" -> Calculation.giving(STRING, TextCalculations::base64);
      case "BASE64_DECODE" -> Calculation.usually(STRING, TextCalculations::fromBase64);
      case "LEVENSHTEIN_DISTANCE" -> compared(INTEGER, "hop_levenshtein");
      case "DAMERAU_LEVENSHTEIN" -> compared(INTEGER, "hop_damerau_levenshtein");
      case "JARO" -> compared(NUMBER, "hop_jaro");
      case "JARO_WINKLER" -> compared(NUMBER, "hop_jaro_winkler");
      default -> null;
    };
  }

  private static Calculation edit(Edit edit) {
    return Calculation.giving(STRING, in -> edit.expression(JavaText.of(in.a())));
  }

  /** These heed the field's mask. */
  private static Calculation recode(Edit edit) {
    return Calculation.giving(STRING, in -> edit.expression(in.a().asText()));
  }

  private static Calculation compared(HopType type, String function) {
    return Calculation.giving(type, in -> call(function, JavaText.of(in.a()), JavaText.of(in.b())));
  }

  private static String base64(Inputs in) {
    return call("base64", in.a().type() == BINARY ? in.a().sql() : in.a().asText());
  }

  /** The text is read by the format of A, not by that of the result. */
  private static Calculation.Result fromBase64(Inputs in) {
    String bytes = call("from_base64", in.a().asText());
    HopType type = in.target().type();
    return new Calculation.Result(
        type == BINARY
            ? bytes
            : Conversions.convert(call("decode", bytes), STRING, type, in.a().format()),
        type);
  }
}
