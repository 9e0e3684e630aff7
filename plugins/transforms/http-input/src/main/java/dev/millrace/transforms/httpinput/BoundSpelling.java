package dev.millrace.transforms.httpinput;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Type;
import dev.millrace.api.incremental.CursorValues;
import dev.millrace.api.settings.Tree;
import dev.millrace.libraries.formats.Conversion;
import dev.millrace.libraries.formats.Style;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes a cursor's value as the service does. Many compare it as text, or take only their own
 * form.
 *
 * @param style how the user has said that the field is written
 */
record BoundSpelling(Type type, Style style) {
  private static final Pattern TIME =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d([T ])\\d\\d:\\d\\d(:\\d\\d)?(?:([.,])(\\d+))?( ?(Z|UTC|[+-][\\d:]{2,5}))?");

  /** Takes the JSON of a value that the service has given, or empty text. */
  Tree.Scalar of(Object value, String model) {
    if (value instanceof Number) {
      BigDecimal number = new BigDecimal(type.print(value));
      return new Tree.Scalar(model.startsWith("\"") ? number.toPlainString() : number);
    } else if (style.format() != null && type != Type.TEXT) {
      Style printing =
          type == Type.INSTANT && style.zone() == null
              ? new Style(
                  style.format(), UTC, style.numbers(), style.locale(), null, style.booleans())
              : style;
      return new Tree.Scalar(Conversion.of(type, Type.TEXT, printing).apply(value));
    }
    Matcher parts = TIME.matcher(model.replace("\"", ""));
    LocalDateTime local = parts.matches() ? localTime(value, zoneOf(parts)) : null;
    return new Tree.Scalar(local == null ? type.print(value) : like(parts, local));
  }

  private ZoneId zoneOf(Matcher model) {
    String written = model.group(6);
    ZoneId given = style.zone();
    return written == null
        ? given == null ? UTC : given
        : written.equals("UTC") ? UTC : ZoneOffset.of(written);
  }

  private static @Nullable LocalDateTime localTime(Object value, ZoneId zone) {
    try {
      Object time = value instanceof String text ? CursorValues.parse(Type.INSTANT, text) : value;
      return time instanceof Instant moment
          ? LocalDateTime.ofInstant(moment, zone)
          : time instanceof LocalDateTime local ? local : null;
    } catch (IllegalArgumentException noTime) {
      return null;
    }
  }

  /** Digits that the model has no room for are cut off, which only asks for more rows. */
  private static String like(Matcher model, LocalDateTime time) {
    String clock = model.group(2) == null ? "HH:mm" : "HH:mm:ss";
    StringBuilder text = new StringBuilder(time.toLocalDate().toString());
    text.append(model.group(1))
        .append(DateTimeFormatter.ofPattern(clock, Locale.ROOT).format(time));
    if (model.group(4) != null) {
      int digits = requireNonNull(model.group(4)).length();
      String nanos = String.format(Locale.ROOT, "%09d", time.get(ChronoField.NANO_OF_SECOND));
      text.append(model.group(3)).append((nanos + "0".repeat(digits)), 0, digits);
    }
    return text.append(model.group(5) == null ? "" : model.group(5)).toString();
  }
}
