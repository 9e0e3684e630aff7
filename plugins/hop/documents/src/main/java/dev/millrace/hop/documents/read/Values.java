package dev.millrace.hop.documents.read;

import dev.millrace.api.Output;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;
import dev.millrace.hop.input.FoundFile;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Masks;
import dev.millrace.hop.value.Trim;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One field that a reader gives, and Hop's conversions to its type. */
public record Values(
    @Shorthand @Doc("Hop's type.") HopType type,
    @Doc("Where the values are: in JSON, a JSONPath.") @Nullable String path,
    @Default("") @Doc("Hop's mask, for conversions from and to text.") String format,
    @Default("") @Doc("The mask's symbols, such as `decimal=,|group=.`.") String symbols,
    @Default("none") @Doc("The ends of text that lose their spaces.") Trim trim,
    @Default("false") @Doc("Whether null takes the value of the row before.") boolean repeat) {

  static void addTo(Output output, Map<String, Values> fields) {
    fields.forEach((name, values) -> output.add(new Field(name, values.type().type())));
  }

  private static LocalDateTime time(long millis) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC);
  }

  private Masks masks(HopType of) {
    return Masks.of(Format.NONE.withMask(format).maskForReading(of), symbols);
  }

  /**
   * Converts text, a boolean, a number or a time.
   *
   * @throws Failure with words that complete "the value is ..."
   */
  @Nullable Object convert(Object value) {
    if (value instanceof String text) {
      String trimmed = trim.apply(text);
      return trimmed.isEmpty()
          ? null
          : Masks.of(Format.NONE.withMask(format).maskForParsing(type), symbols)
              .parse(trimmed, type);
    } else if (type.isPlainText()) {
      return value instanceof Boolean flag
          ? (flag ? "Y" : "N")
          : masks(value instanceof Number ? HopType.NUMBER : HopType.DATE).print(value);
    } else if (type.type().javaClass().isInstance(value)) {
      return value;
    } else if (value instanceof Number number) {
      return fromNumber(number.doubleValue());
    } else if (type.isNumeric() && value instanceof Boolean flag) {
      return type.type().parse(flag ? "1" : "0");
    } else if (type.isNumeric() && value instanceof LocalDateTime time) {
      return type.type().parse(Long.toString(time.toInstant(ZoneOffset.UTC).toEpochMilli()));
    }
    throw new Failure("of a kind that cannot become " + type.type());
  }

  /** Converts the text for a field, and fails with the file's name. */
  @Nullable Object convert(String name, String text, FoundFile file) {
    try {
      return convert(text);
    } catch (Failure e) {
      throw new Failure(
          "%s: field %s: %s is %s"
              .formatted(file.name(), Failure.quote(name), Failure.quote(text), e.getMessage()),
          e);
    }
  }

  private Object fromNumber(double number) {
    if (type != HopType.BIGNUMBER && type != HopType.BOOLEAN && Math.abs(number) >= 0x1p63) {
      throw new Failure("too large for " + type.type());
    }
    return switch (type) {
      case INTEGER -> Math.round(number);
      case BIGNUMBER -> new BigDecimal(Type.NUMBER.print(number));
      case BOOLEAN -> Math.abs(number) >= 1;
      case DATE -> time((long) number);
      case TIMESTAMP -> time(0).plusNanos((long) number);
      default -> throw new Failure("a number, which cannot become " + type.type());
    };
  }

  /** Fills the nulls of the fields that repeat. */
  static void repeat(
      List<Values> fields, List<@Nullable Object> row, List<@Nullable Object> before) {
    for (int i = 0; i < before.size(); i++) {
      if (row.get(i) == null && fields.get(i).repeat()) {
        row.set(i, before.get(i));
      }
    }
  }
}
