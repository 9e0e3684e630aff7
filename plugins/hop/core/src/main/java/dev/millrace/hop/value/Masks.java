package dev.millrace.hop.value;

import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes text in one of Hop's masks. Each thread has its own, since Java's formats have
 * state.
 */
public final class Masks {
  private static final int MOST_KEPT = 256;
  private static final ThreadLocal<Map<List<String>, Masks>> KEPT =
      ThreadLocal.withInitial(HashMap::new);

  private final String mask;
  private final Map<String, String> symbols = new HashMap<>();
  private @Nullable DecimalFormat numbers;
  private @Nullable TimeMask times;

  private Masks(String mask, String symbols) {
    this.mask = mask;
    for (String symbol : symbols.split("\\|(?=[a-z]+=)", -1)) {
      int equals = symbol.indexOf('=');
      if (equals > 0 && equals < symbol.length() - 1) {
        this.symbols.put(symbol.substring(0, equals), symbol.substring(equals + 1));
      }
    }
  }

  /** Returns this thread's, for a mask and symbols such as {@code decimal=,|group=.}. */
  public static Masks of(String mask, String symbols) {
    Map<List<String>, Masks> kept = KEPT.get();
    if (kept.size() > MOST_KEPT) {
      kept.clear();
    }
    return kept.computeIfAbsent(List.of(mask, symbols), absent -> new Masks(mask, symbols));
  }

  /** Returns a number, a time or bytes as text. */
  public String print(Object value) {
    if (value instanceof byte[] bytes) {
      return new String(bytes, charset());
    }
    return value instanceof LocalDateTime time ? times().print(time) : numbers().format(value);
  }

  /**
   * Returns text as a value of a type. Unless that is text or binary, blank text is null.
   *
   * @throws Failure with words that complete "the value is ..."
   */
  public @Nullable Object parse(String text, HopType type) {
    if (type == HopType.INTERNET_ADDRESS) {
      return Addresses.normal(text);
    } else if (type.type() == Type.TEXT) {
      return text;
    } else if (text.isEmpty()
        || (text.isBlank() && type != HopType.BINARY && !symbols.containsKey("strict"))) {
      return null;
    }
    return switch (type) {
      case BOOLEAN -> List.of("y", "yes", "true", "1").contains(text.toLowerCase(Locale.ROOT));
      case BINARY -> text.getBytes(charset());
      case DATE, TIMESTAMP -> times().parse(text, type == HopType.TIMESTAMP);
      case INTEGER -> whole(number(text, type));
      case NUMBER -> number(text, type).doubleValue();
      default -> exact(number(text, type));
    };
  }

  private Number number(String text, HopType type) {
    ParsePosition position = new ParsePosition(0);
    Number number = numbers().parse(text, position);
    if (number != null && (position.getIndex() == text.length() || symbols.containsKey("loose"))) {
      return number;
    } else if (type == HopType.BIGNUMBER && text.matches("[-+]?\\d*\\.?\\d+([eE][-+]?\\d{1,3})?")) {
      return new BigDecimal(text);
    }
    throw new Failure(mask.isEmpty() ? "not a number" : "not a number in the format " + mask);
  }

  private Charset charset() {
    String name = symbols.getOrDefault("encoding", "UTF-8");
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new Failure("in an unknown encoding: " + name, e);
    }
  }

  private static BigDecimal exact(Number number) {
    if (number instanceof BigDecimal exact
        && exact.precision() <= 1000
        && Math.abs(exact.scale()) <= 1000) {
      return exact;
    }
    throw new Failure("too large a number");
  }

  /** Hop drops the decimals. */
  private static long whole(Number number) {
    try {
      return exact(number).toBigInteger().longValueExact();
    } catch (ArithmeticException e) {
      throw new Failure("too large for an integer", e);
    }
  }

  private DecimalFormat numbers() {
    if (numbers == null) {
      DecimalFormatSymbols signs = new DecimalFormatSymbols(Locale.US);
      signs.setDecimalSeparator(symbols.getOrDefault("decimal", ".").charAt(0));
      signs.setGroupingSeparator(symbols.getOrDefault("group", ",").charAt(0));
      signs.setCurrencySymbol(symbols.getOrDefault("currency", "$"));
      try {
        DecimalFormat format = new DecimalFormat(mask, signs);
        format.setParseBigDecimal(true);
        format.setRoundingMode(
            RoundingMode.valueOf(
                symbols.getOrDefault("rounding", "half_even").toUpperCase(Locale.ROOT)));
        numbers = format;
      } catch (IllegalArgumentException e) {
        throw new Failure("in a format that is none for numbers: " + mask, e);
      }
    }
    return numbers;
  }

  private TimeMask times() {
    if (times == null) {
      times = new TimeMask(mask, symbols);
    }
    return times;
  }
}
