package dev.millrace.hop.value;

import static dev.millrace.hop.value.Sql.call;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Hop's type Internet Address, which is held as text in Java's full form. */
public final class Addresses {
  /** Java would look up anything else as a host name. */
  private static final Pattern LITERAL =
      Pattern.compile(
          "(?:(?:25[0-5]|2[0-4]\\d|[01]?\\d?\\d)\\.){3}(?:25[0-5]|2[0-4]\\d|[01]?\\d?\\d)"
              + "|\\p{XDigit}*:[\\p{XDigit}:.]+|\\[\\p{XDigit}*:[\\p{XDigit}:.]+]");

  private Addresses() {}

  static String convert(String value, HopType from, HopType to) {
    if (from.isNumeric()) {
      String whole =
          from == HopType.INTEGER ? value : "cast(" + call("trunc", value) + " as integer)";
      return call("hop_address", whole);
    } else if (from == HopType.STRING) {
      return call("hop_address", value);
    } else if (to.isNumeric()) {
      return "cast(" + call("hop_address_number", value) + " as " + to.type() + ")";
    } else if (to == HopType.STRING) {
      return value;
    }
    throw new Refusal("Hop converts an Internet Address only to and from text and numbers");
  }

  static @Nullable String normal(String text) {
    return text.isEmpty() ? null : parse(text).getHostAddress();
  }

  private static InetAddress parse(String text) {
    try {
      if (LITERAL.matcher(text).matches()) {
        return InetAddress.getByName(text);
      }
      throw new Failure("not an IP address (a host name is never looked up)");
    } catch (UnknownHostException e) {
      throw new Failure("not an IP address", e);
    }
  }

  private static String ofNumber(long number) {
    if (number < 1L << 32) {
      return IntStream.of(24, 16, 8, 0)
          .mapToObj(shift -> String.valueOf(number >> shift & 0xFF))
          .collect(joining("."));
    }
    return IntStream.of(48, 32, 16, 0)
        .mapToObj(shift -> Long.toHexString(number >> shift & 0xFFFF))
        .collect(joining(":", "0:0:0:0:", ""));
  }

  /** Reads an address from its text or its number. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_address")
  public static final class ToAddress extends HopFunction {
    public ToAddress() {
      super(
          "text -> text | integer -> text",
          arguments ->
              arguments.get(0) instanceof Long number
                  ? ofNumber(number)
                  : normal(arguments.text(0)));
    }
  }

  /** Gives an address as one number, by which Hop compares it. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_address_number")
  public static final class ToNumber extends HopFunction {
    public ToNumber() {
      super(
          "text -> decimal",
          arguments -> new BigDecimal(new BigInteger(1, parse(arguments.text(0)).getAddress())));
    }
  }
}
