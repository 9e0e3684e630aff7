package dev.millrace.hop.scripts.loop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.data.Field;
import dev.millrace.api.run.Failure;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Date;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.Undefined;
import org.mozilla.javascript.Wrapper;

/** Converts values between fields and scripts, as Hop does. */
@SuppressWarnings("JavaUtilDate") // Scripts see the old classes.
public final class JavaValues {
  private static final double INTEGER_LIMIT = 0x1p63;

  private JavaValues() {}

  /** Returns a field's value in the class that Hop has for it. */
  public static @Nullable Object toJava(@Nullable Object value, boolean timestamp) {
    if (value instanceof LocalDateTime time) {
      Instant instant = time.toInstant(ZoneOffset.UTC);
      return timestamp ? Timestamp.from(instant) : Date.from(instant);
    }
    return value;
  }

  /** Returns what is in one of JavaScript's wrapper objects, or in Rhino's. Undefined is null. */
  public static @Nullable Object plain(@Nullable Object value) {
    if (value == null || value == Scriptable.NOT_FOUND || Undefined.isUndefined(value)) {
      return null;
    } else if (value instanceof Wrapper wrapper) {
      return wrapper.unwrap();
    } else if (value instanceof Scriptable object) {
      return switch (object.getClassName()) {
        case "String", "Number", "Boolean" -> object.getDefaultValue(null);
        case "Date" ->
            Double.isNaN(Context.toNumber(object))
                ? object
                : new Date((long) Context.toNumber(object));
        default -> object;
      };
    }
    return value;
  }

  /**
   * Returns what a script gave as a value of a field.
   *
   * @throws Failure if it is none
   */
  public static @Nullable Object toField(@Nullable Object given, Field field) {
    try {
      Object value = plain(given);
      if (value == null) {
        return null;
      }
      return switch (field.type()) {
        case TEXT ->
            whole(isPrintedAsInJavaScript(given) ? Context.toString(given) : value.toString());
        case INTEGER -> value instanceof Number number ? toInteger(number) : parse(value, field);
        case NUMBER ->
            value instanceof Number number ? (Object) number.doubleValue() : parse(value, field);
        case TIMESTAMP -> toTime(value);
        case BINARY ->
            (value instanceof byte[] bytes ? bytes : (byte[]) Context.jsToJava(given, byte[].class))
                .clone();
        default -> parse(value, field);
      };
    } catch (IllegalArgumentException e) {
      throw new Failure(
          "field %s: %s is %s"
              .formatted(
                  Failure.quote(field.name()),
                  Failure.quote(String.valueOf(plain(given))),
                  e.getMessage()),
          e);
    } catch (RhinoException e) {
      throw new Failure("field " + Failure.quote(field.name()) + ": " + e.details(), e);
    }
  }

  /** A long or a big number would lose digits that way. */
  private static boolean isPrintedAsInJavaScript(@Nullable Object given) {
    return given instanceof Scriptable
        || (given instanceof Number && !(given instanceof Long || given instanceof BigDecimal));
  }

  private static Object parse(Object value, Field field) {
    return field.type().parse(value.toString().strip());
  }

  /** Half of a character becomes a question mark, as it does when Hop writes it. */
  private static String whole(String text) {
    return new String(text.getBytes(UTF_8), UTF_8);
  }

  private static long toInteger(Number number) {
    if (!(number instanceof Long) && Math.abs(number.doubleValue()) >= INTEGER_LIMIT) {
      throw new IllegalArgumentException("too large for an integer");
    }
    return number.longValue();
  }

  private static LocalDateTime toTime(Object value) {
    Instant instant;
    if (value instanceof Timestamp timestamp) {
      instant = timestamp.toInstant();
    } else if (value instanceof Date date) {
      instant = Instant.ofEpochMilli(date.getTime());
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      instant = Instant.ofEpochMilli(Math.round(number.doubleValue()));
    } else {
      throw new IllegalArgumentException("not a date; read text with str2date");
    }
    return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
  }
}
