package dev.millrace.hop.value;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Writes the expression that converts a value as Hop would, with native functions where they agree.
 */
public final class Conversions {
  private static final Pattern PLAIN_INTEGER = Pattern.compile("#+|#*0|(#*0);-\\1");
  private static final Pattern PLAIN_TIME =
      Pattern.compile("(?:(?:yyyy|MM|dd|HH|mm|ss|SSS)(?![yMdHmsS])|[-/:. ]|'T')+");

  private Conversions() {}

  /**
   * Returns an expression converted.
   *
   * @param format how the text looks, if either type is text
   */
  public static String convert(String value, HopType from, HopType to, Format format) {
    if (from == HopType.STRING && to == HopType.UUID) {
      return call("hop_uuid", value);
    } else if (from != to && (from == HopType.INTERNET_ADDRESS || to == HopType.INTERNET_ADDRESS)) {
      return Addresses.convert(value, from, to);
    } else if (from.type() == to.type()) {
      return from == HopType.TIMESTAMP && to == HopType.DATE
          ? call("date_trunc", "'millisecond'", value)
          : value;
    } else if (to.type() == Type.TEXT) {
      return toText(value, from, format);
    } else if (from.type() == Type.TEXT) {
      return fromText(value, to, format);
    } else if (from.isTime() && to.isNumeric()) {
      return convert(call("epoch_ms", value), HopType.INTEGER, to, format);
    } else if (from.isNumeric() && to.isTime()) {
      String whole = from == HopType.INTEGER ? value : cast(call("trunc", value), Type.INTEGER);
      // Hop counts a date in milliseconds, and a timestamp in nanoseconds.
      return to == HopType.DATE
          ? call("epoch_ms", whole)
          : call("date_add", "'nanosecond'", whole, "timestamp '1970-01-01'");
    } else if (from.isNumeric() && to == HopType.BOOLEAN) {
      return "(" + (from == HopType.NUMBER ? call("trunc", value) : value) + " <> 0)";
    } else if (from == HopType.NUMBER && to == HopType.INTEGER) {
      return cast(call("hop_round", value), Type.INTEGER);
    } else if (from == HopType.BIGNUMBER && to == HopType.INTEGER) {
      return cast(call("trunc", value), Type.INTEGER);
    } else if (to.isNumeric() && (from.isNumeric() || from == HopType.BOOLEAN)) {
      return cast(value, to.type());
    }
    throw new Refusal("Hop cannot convert " + from.type() + " to " + to.type());
  }

  private static String toText(String value, HopType from, Format format) {
    String mask = format.maskForWriting(from);
    if (from == HopType.BOOLEAN) {
      return "case "
          + value
          + (format.length() >= 3
              ? " when true then 'true' when false then 'false' end"
              : " when true then 'Y' when false then 'N' end");
    } else if (from == HopType.BINARY && format.symbolsFor(from).isEmpty()) {
      return call("decode", value);
    } else if (from == HopType.INTEGER && PLAIN_INTEGER.matcher(mask).matches()) {
      return cast(value, Type.TEXT);
    } else if (from.isTime()
        && PLAIN_TIME.matcher(mask).matches()
        && format.symbolsFor(from).isEmpty()) {
      return call("to_text", value, Sql.text(mask));
    }
    return masked("hop_text", value, mask, format.symbolsFor(from));
  }

  private static String fromText(String value, HopType to, Format format) {
    if (to == HopType.BOOLEAN) {
      return "(lower(nullif(" + value + ", '')) in ('y', 'yes', 'true', '1'))";
    } else if (to == HopType.BINARY && format.symbolsFor(to).isEmpty()) {
      return call("encode", value);
    }
    return masked(
        "hop_" + to.name().toLowerCase(Locale.ROOT),
        value,
        format.maskForParsing(to),
        format.symbolsFor(to));
  }

  private static String masked(String function, String value, String mask, String symbols) {
    if (mask.isEmpty() && symbols.isEmpty()) {
      return call(function, value);
    }
    return symbols.isEmpty()
        ? call(function, value, Sql.text(mask))
        : call(function, value, Sql.text(mask), Sql.text(symbols));
  }

  private static String cast(String value, Type type) {
    return "cast(" + value + " as " + type + ")";
  }
}
