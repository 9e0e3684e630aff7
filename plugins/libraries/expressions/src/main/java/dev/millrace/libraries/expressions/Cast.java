package dev.millrace.libraries.expressions;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Guess;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.Conversion;
import dev.millrace.libraries.formats.Style;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The type that a cast asks for. Values convert as they do in any other transform.
 *
 * @param digits what {@code decimal(10, 2)} says, or null
 * @param lenient whether a value that does not convert gives null, and does not fail its row
 */
record Cast(Type type, @Nullable Digits digits, boolean lenient) {
  record Digits(int precision, int scale) {}

  static @Nullable Type typeNamed(String name) {
    return switch (name) {
      case "text", "varchar", "string" -> Type.TEXT;
      case "integer", "int", "bigint" -> Type.INTEGER;
      case "number", "double" -> Type.NUMBER;
      case "decimal", "numeric" -> Type.DECIMAL;
      case "boolean", "bool" -> Type.BOOLEAN;
      case "date" -> Type.DATE;
      case "timestamp", "datetime" -> Type.TIMESTAMP;
      case "instant", "timestamptz" -> Type.INSTANT;
      case "binary", "blob" -> Type.BINARY;
      default -> null;
    };
  }

  static Term to(Type type, Term value, Span span) {
    return new Cast(type, null, false).on(value, span);
  }

  static boolean needsZone(Type from, Type to) {
    return (from == Type.INSTANT && (to == Type.DATE || to == Type.TIMESTAMP))
        || (to == Type.INSTANT && (from == Type.DATE || from == Type.TIMESTAMP));
  }

  static boolean exists(Type from, Type to) {
    try {
      return Conversion.of(from, to, Style.STANDARD) != null;
    } catch (Refusal e) {
      return false;
    }
  }

  /** Reads a literal like {@link Type#parse}. A date alone is a timestamp too. */
  static Object parse(String text, Type type) {
    return type == Type.TIMESTAMP && text.indexOf(':') < 0
        ? ((LocalDate) Type.DATE.parse(text)).atStartOfDay()
        : type.parse(text);
  }

  /** Returns what a conversion says of a value, less its advice about a transform's settings. */
  static String fault(IllegalArgumentException e) {
    return String.valueOf(e.getMessage())
        .replace("set `century-start` to", "as a last argument, give")
        .replaceFirst("; (say how|set `|name its zone|it needs an offset).*", "")
        .replace("the field's format,", "the format");
  }

  Term on(Term value, Span span) {
    Type from = value.type();
    if (value.untyped() && value.constant() == null) {
      return Term.literal(type, null, span);
    }
    if (value.hasNoValues() && from != type) {
      return on(Guesses.as(type, value), span);
    }
    Guess.Doubt doubt = value.doubt();
    if (doubt != null && doubt.ambiguous() && Coercion.isNumeric(type)) {
      throw value.span().refusal(value.describe());
    }
    if (digits == null && from == type) {
      return new Term(value.node(), span);
    }
    if (digits == null && NumericWidening.covers(from, type)) {
      return Term.apply(new NumericWidening(type), type, span, value);
    }
    if (!exists(from, type)) {
      throw value
          .span()
          .refusal(
              "%s, which cannot be cast to %s%s"
                  .formatted(value.describe(), type, Coercion.advice(value, type)));
    }
    return Term.apply(new Converter(this, from), type, span, value);
  }

  static final class Converter implements Kernel {
    private final Cast cast;
    private final Conversion conversion;
    private final @Nullable Conversion toDay;

    Converter(Cast cast, Type from) {
      this.cast = cast;
      conversion = Conversion.of(from, cast.type, Style.STANDARD);
      boolean readsTime = from == Type.TEXT && cast.type == Type.TIMESTAMP;
      toDay = readsTime ? Conversion.of(from, Type.DATE, Style.STANDARD) : null;
    }

    @Nullable Integer scale() {
      return cast.digits == null ? null : cast.digits.scale;
    }

    @Override
    public Column apply(KernelOperands operands) {
      Column column = operands.column(0);
      if (column.type() == Type.TEXT && cast.digits == null && column.size() == operands.rows()) {
        // The column parser is far quicker, and a batch with no fault needs nothing more.
        BitSet faults = new BitSet();
        Column parsed = conversion.apply(column, (row, cause) -> faults.set(row));
        if (faults.isEmpty() || (cast.lenient && toDay == null)) {
          return parsed;
        }
      }
      Column.Builder values = Column.builder(cast.type, operands.rows());
      for (int row = 0; row < operands.rows(); row++) {
        Object value = operands.value(0, row);
        try {
          values.addValue(value == null ? null : convert(value));
        } catch (IllegalArgumentException e) {
          values.addNull();
          if (!cast.lenient) {
            operands.fail(row, "a value that is " + fault(e));
          }
        }
      }
      return values.build();
    }

    private Object convert(Object value) {
      if (toDay != null && ((String) value).indexOf(':') < 0) {
        return ((LocalDate) toDay.apply(value)).atStartOfDay();
      }
      Object converted = conversion.apply(value);
      if (cast.digits == null) {
        return converted;
      }
      BigDecimal rounded =
          ((BigDecimal) converted).setScale(cast.digits.scale, RoundingMode.HALF_UP);
      if (rounded.precision() > cast.digits.precision) {
        throw new IllegalArgumentException("too large for " + cast.digits.precision + " digits");
      }
      return rounded;
    }
  }
}
