package dev.millrace.hop.value;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.libraries.expressions.ExpressionFunction;
import java.util.List;

/** The hash that Hop stores beside a key, by which it must still find the rows that we add. */
public final class RowHash {
  private static final long RANGE = 1L << 32;

  private RowHash() {}

  /** Returns the expression for the hash of some fields. */
  public static String of(List<HopField> fields) {
    String hash = "1";
    for (HopField field : fields) {
      hash = "((31 * %s + coalesce(%s, 0)) %% %s)".formatted(hash, of(field), RANGE);
    }
    return "(%1$s + %2$s) %% %3$s - %2$s".formatted(hash, RANGE / 2, RANGE);
  }

  private static String of(HopField field) {
    String value = field.sql();
    return switch (field.type()) {
      case BOOLEAN -> "case " + value + " when true then 1231 when false then 1237 end";
      case DATE, TIMESTAMP -> Sql.call("hop_hash", Sql.call("epoch_ms", value));
      case INTEGER, NUMBER, STRING -> Sql.call("hop_hash", value);
      default ->
          throw new Unsupported("a hash code of a field of the type " + field.type().title());
    };
  }

  /** Gives Java's hash code of a value, without a sign. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_hash")
  public static final class OfValue extends HopFunction {
    public OfValue() {
      super(
          "integer -> integer | number -> integer | text -> integer",
          arguments -> Integer.toUnsignedLong(arguments.get(0).hashCode()));
    }
  }
}
