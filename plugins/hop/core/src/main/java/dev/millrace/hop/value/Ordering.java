package dev.millrace.hop.value;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.text.Collator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How Hop compares a field's values. It travels in the field's format.
 *
 * @param collator the strength of the collator that compares its text, or {@link #NO_COLLATOR}
 */
public record Ordering(boolean descending, boolean ignoreCase, int collator) {
  /** Text is compared by code point. */
  public static final int NO_COLLATOR = -1;

  static Ordering of(Format format) {
    Map<String, String> symbols = format.symbols();
    return new Ordering(
        symbols.containsKey("descending"),
        symbols.containsKey("ignore-case"),
        Integer.parseInt(symbols.getOrDefault("collator", String.valueOf(NO_COLLATOR))));
  }

  /** Returns a field that is compared in this way. */
  public HopField on(HopField field) {
    Format before = field.format();
    NavigableMap<String, String> others = new TreeMap<>(before.symbols());
    List.of("descending", "ignore-case", "collator").forEach(others::remove);
    return field.with(
        new Format(before.mask(), before.length(), before.precision(), others)
            .with("descending", descending ? "true" : "")
            .with("ignore-case", ignoreCase ? "true" : "")
            .with("collator", collator == NO_COLLATOR ? "" : String.valueOf(collator)));
  }

  /** Returns this in another direction. */
  public Ordering descending(boolean other) {
    return new Ordering(other, ignoreCase, collator);
  }

  /** Returns an expression whose plain order is this one's of some text, ascending. */
  public String key(String text) {
    return collator != NO_COLLATOR
        ? Sql.call("hop_collation_key", text, String.valueOf(collator))
        : ignoreCase ? "lower(upper(" + text + "))" : text;
  }

  /** Gives the bytes by which an English collator of some strength orders text. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_collation_key")
  public static final class CollationKey implements ExpressionFunction {
    private static final ThreadLocal<Collator> ENGLISH =
        ThreadLocal.withInitial(() -> Collator.getInstance(Locale.US));

    @Override
    public String signatures() {
      return "text, integer -> binary";
    }

    @Override
    public Object apply(Arguments arguments) {
      long strength = arguments.integer(1);
      if (strength < Collator.PRIMARY || strength > Collator.IDENTICAL) {
        throw new Failure("a strength that is not from 0 to 3");
      }
      ENGLISH.get().setStrength((int) strength);
      return ENGLISH.get().getCollationKey(arguments.text(0)).toByteArray();
    }
  }
}
