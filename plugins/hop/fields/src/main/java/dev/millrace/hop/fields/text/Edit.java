package dev.millrace.hop.fields.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.hop.value.Sql;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.commons.codec.language.DoubleMetaphone;
import org.apache.commons.codec.language.Metaphone;
import org.apache.commons.codec.language.RefinedSoundex;
import org.apache.commons.codec.language.Soundex;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/** The changes to text that take no further value. Each leaves empty text as it is. */
public enum Edit {
  UPPER,
  LOWER,
  CAPITALS,
  ESCAPE_XML,
  UNESCAPE_XML,
  ESCAPE_HTML,
  UNESCAPE_HTML,
  ESCAPE_SQL,
  CDATA,
  ONLY_DIGITS,
  REMOVE_DIGITS,
  REMOVE_CR,
  REMOVE_LF,
  REMOVE_CRLF,
  REMOVE_TAB,
  REMOVE_SPACES,
  URL_ENCODE,
  URL_DECODE,
  BYTES_TO_HEX,
  HEX_TO_BYTES,
  CHARACTERS_TO_HEX,
  HEX_TO_CHARACTERS,
  SOUNDEX,
  REFINED_SOUNDEX,
  METAPHONE,
  DOUBLE_METAPHONE;

  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final Map<String, Edit> NAMED =
      Stream.of(values()).collect(toMap(Edit::word, edit -> edit));

  private String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns an expression, changed. */
  public String expression(String text) {
    return Sql.call("hop_edit", text, Sql.text(word()));
  }

  private @Nullable String apply(String text) {
    return switch (this) {
      case UPPER -> text.toUpperCase(Locale.ROOT);
      case LOWER -> text.toLowerCase(Locale.ROOT);
      case CAPITALS ->
          WordUtils.capitalize(text.toLowerCase(Locale.ROOT), ' ', '_', ',', ':', ';', '-');
      case ESCAPE_XML -> StringEscapeUtils.escapeXml10(text);
      case UNESCAPE_XML -> StringEscapeUtils.unescapeXml(text);
      case ESCAPE_HTML -> StringEscapeUtils.escapeHtml4(text);
      case UNESCAPE_HTML -> StringEscapeUtils.unescapeHtml4(text);
      case ESCAPE_SQL -> text.replace("'", "''");
      case CDATA -> "<![CDATA[" + text + "]]>";
      case ONLY_DIGITS -> keep(text, Character::isDigit);
      case REMOVE_DIGITS -> keep(text, point -> !Character.isDigit(point));
      case REMOVE_CR -> text.replace("\r", "");
      case REMOVE_LF -> text.replace("\n", "");
      case REMOVE_CRLF -> text.replace("\r", "").replace("\n", "");
      case REMOVE_TAB -> text.replace("\t", "");
      case REMOVE_SPACES -> text.replace(" ", "");
      case URL_ENCODE -> URLEncoder.encode(text, UTF_8);
      case URL_DECODE -> urlDecoded(text);
      case BYTES_TO_HEX ->
          text.chars().mapToObj(unit -> HEX.toHexDigits((byte) unit)).collect(joining());
      case HEX_TO_BYTES -> new String(fromHex(text, 2), ISO_8859_1);
      case CHARACTERS_TO_HEX -> HEX.formatHex(text.getBytes(UTF_16BE));
      case HEX_TO_CHARACTERS -> new String(fromHex(text, 4), UTF_16BE);
      case SOUNDEX -> Soundex.US_ENGLISH.encode(text);
      case REFINED_SOUNDEX -> RefinedSoundex.US_ENGLISH.encode(text);
      case METAPHONE -> new Metaphone().metaphone(text);
      case DOUBLE_METAPHONE -> new DoubleMetaphone().doubleMetaphone(text);
    };
  }

  private static String keep(String text, IntPredicate wanted) {
    int[] points = text.codePoints().filter(wanted).toArray();
    return new String(points, 0, points.length);
  }

  private static @Nullable String urlDecoded(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private static byte[] fromHex(String text, int digits) {
    return HEX.parseHex("0".repeat(Math.floorMod(-text.length(), digits)) + text);
  }

  /** Makes the change that its second argument names, such as {@code 'escape-xml'}. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_edit")
  public static final class Named extends HopFunction {
    public Named() {
      super("text, text -> text", arguments -> edited(arguments.text(0), arguments.text(1)));
    }

    private static @Nullable String edited(String text, String name) {
      Edit edit = NAMED.get(name);
      if (edit == null) {
        throw new Failure("an unknown change; " + Refusal.suggest(name, NAMED.keySet()));
      }
      try {
        return text.isEmpty() ? text : edit.apply(text);
      } catch (IllegalArgumentException e) {
        throw new Failure("a character that does not fit", e);
      }
    }
  }
}
