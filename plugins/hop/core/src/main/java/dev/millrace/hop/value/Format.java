package dev.millrace.hop.value;

import static java.util.stream.Collectors.joining;

import dev.millrace.hop.file.Options;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How a field's values are written as text, and read from it. In Hop this travels with the field.
 *
 * @param mask in the letters of DecimalFormat or SimpleDateFormat; empty for Hop's default
 * @param length -1 if it is not set, as is the precision
 * @param symbols any of {@code decimal}, {@code group}, {@code currency}, {@code rounding}, {@code
 *     locale}, {@code zone}, {@code lenient} (for dates), {@code loose} (text may follow a number),
 *     {@code strict} (blank text is no null) and {@code encoding}
 */
public record Format(String mask, int length, int precision, SortedMap<String, String> symbols) {
  /** Hop's defaults. */
  public static final Format NONE = new Format("", -1, -1, Collections.emptySortedMap());

  private static final Map<String, String> DEFAULT_SYMBOLS =
      Map.of(
          "decimal",
          ".",
          "group",
          ",",
          "rounding",
          "half_even",
          "lenient",
          "false",
          "loose",
          "false",
          "encoding",
          "UTF-8",
          "zone",
          "UTC",
          "locale",
          "en_US");

  /** Reads the options that most of Hop's lists of fields have, under their usual names. */
  public static Format read(Options field) {
    return new Format(
            field.text("format"),
            field.integer("length", -1),
            field.integer("precision", -1),
            NONE.symbols)
        .with("decimal", field.text("decimal"))
        .with("group", field.text("group"))
        .with("currency", field.text("currency"));
  }

  /**
   * Returns the format of a field that Hop makes with no option for a mask, such as a count. A
   * number then has one all the same, so that no length pads it.
   */
  public static Format preset(HopType type) {
    return type.isNumeric() ? NONE.withMask(NONE.maskForReading(type)) : NONE;
  }

  /** Returns this format with another mask. */
  public Format withMask(String other) {
    return new Format(other, length, precision, symbols);
  }

  /** Returns this format with another length and precision. */
  public Format withSize(int otherLength, int otherPrecision) {
    return new Format(mask, otherLength, otherPrecision, symbols);
  }

  /** Returns this format with one of its {@link #symbols} set, unless the value is empty. */
  public Format with(String symbol, String value) {
    SortedMap<String, String> more = new TreeMap<>(symbols);
    if (value.equals(DEFAULT_SYMBOLS.get(symbol))) {
      more.remove(symbol);
    } else if (!value.isEmpty()) {
      more.put(symbol, value);
    }
    return new Format(mask, length, precision, more);
  }

  /** Returns the mask in which Hop writes a type. Without one, a length pads numbers with zeros. */
  public String maskForWriting(HopType type) {
    if (!mask.isEmpty() || !type.isNumeric() || length < 1) {
      return maskForReading(type);
    }
    StringBuilder digits = new StringBuilder("0".repeat(Math.min(length, 1000)));
    if (type != HopType.INTEGER && precision < 0) {
      digits.append(".00");
    } else if (type != HopType.INTEGER) {
      digits.insert(Math.max(0, digits.length() - precision), precision <= length ? '.' : '0');
    }
    return " " + digits + ";-" + digits;
  }

  /** Returns the mask in which Hop reads a type. */
  public String maskForReading(HopType type) {
    return !mask.isEmpty()
        ? mask
        : switch (type) {
          case INTEGER -> "0";
          case NUMBER -> "0.0#########";
          case BIGNUMBER -> "0.0###################";
          case DATE -> "yyyy/MM/dd HH:mm:ss.SSS";
          case TIMESTAMP -> "yyyy/MM/dd HH:mm:ss.SSSSSSSSS";
          default -> "";
        };
  }

  /** Returns the mask for {@link Masks#parse}. With none, a number's digits may be grouped. */
  public String maskForParsing(HopType type) {
    return type.isNumeric() ? mask : maskForReading(type);
  }

  /** Returns the symbols that matter to a type, as the functions of {@link Functions} take them. */
  String symbolsFor(HopType type) {
    List<String> relevant =
        type.isTime()
            ? List.of("locale", "zone", "lenient", "strict")
            : type == HopType.BINARY
                ? List.of("encoding")
                : List.of("decimal", "group", "currency", "rounding", "loose", "strict");
    return symbols.entrySet().stream()
        .filter(symbol -> relevant.contains(symbol.getKey()))
        .map(symbol -> symbol.getKey() + "=" + symbol.getValue())
        .collect(joining("|"));
  }
}
