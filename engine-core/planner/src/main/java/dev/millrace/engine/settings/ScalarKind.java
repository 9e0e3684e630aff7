package dev.millrace.engine.settings;

import dev.millrace.api.data.Type;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Html;
import dev.millrace.api.settings.Secret;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of single value that a setting can be, and how each is read from text. */
@SuppressWarnings("ImmutableEnumChecker")
public enum ScalarKind {
  TEXT("text", String.class),
  BOOLEAN("boolean", boolean.class, Boolean.class),
  INT("integer", int.class, Integer.class),
  LONG("integer", long.class, Long.class),
  NUMBER("number", double.class, Double.class),
  DECIMAL("decimal", BigDecimal.class),
  DURATION("duration", Duration.class),
  ENCODING("encoding", Charset.class),
  LOCALE("locale", Locale.class),
  ZONE("time zone", ZoneId.class),
  LOCATION("location", Location.class),
  SECRET("secret text", Secret.class),
  HTML("text", Html.class),
  ARGUMENT("text", Argument.class);

  private static final Pattern AMOUNT_AND_UNIT =
      Pattern.compile("([0-9]{1,18}(?:\\.[0-9]{1,9})?) ?([a-z]+)");
  private static final Map<String, Long> NANOS_IN =
      Map.of(
          "ns", 1L,
          "us", TimeUnit.MICROSECONDS.toNanos(1),
          "ms", TimeUnit.MILLISECONDS.toNanos(1),
          "s", TimeUnit.SECONDS.toNanos(1),
          "m", TimeUnit.MINUTES.toNanos(1),
          "h", TimeUnit.HOURS.toNanos(1),
          "d", TimeUnit.DAYS.toNanos(1));

  private final String label;
  private final List<Class<?>> classes;

  ScalarKind(String label, Class<?>... classes) {
    this.label = label;
    this.classes = List.of(classes);
  }

  static Optional<ScalarKind> of(Class<?> type) {
    return Stream.of(values()).filter(kind -> kind.classes.contains(type)).findFirst();
  }

  /** Returns what users call this kind. */
  public String label() {
    return label;
  }

  /** Throws IllegalArgumentException with a message that completes "the value is ...". */
  Object read(Argument value) {
    String text = value.text();
    return switch (this) {
      case TEXT -> text;
      case BOOLEAN -> Type.BOOLEAN.parse(text);
      case INT -> smallInteger(integer(text));
      case LONG -> integer(text);
      case NUMBER -> number(text);
      case DECIMAL -> Type.DECIMAL.parse(text);
      case DURATION -> duration(text);
      case ENCODING -> encoding(text);
      case LOCALE -> locale(text);
      case ZONE -> zone(text);
      case LOCATION -> location(value);
      case SECRET -> new Secret(text, value.origin());
      case HTML -> new Html(text);
      case ARGUMENT -> value;
    };
  }

  /** Reads an integer in any of YAML's forms. */
  public static Long integer(String text) {
    int radix = text.startsWith("0x") ? 16 : text.startsWith("0o") ? 8 : 10;
    try {
      return radix == 10 ? (Long) Type.INTEGER.parse(text) : Long.valueOf(text.substring(2), radix);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("not an integer (a whole number of up to 64 bits)", e);
    }
  }

  /** Reads a number in any of YAML's forms. */
  private static Object number(String text) {
    return Type.NUMBER.parse(text.replaceFirst("(?i)\\.(inf|nan)$", "$1"));
  }

  private static Integer smallInteger(long value) {
    if (value != (int) value) {
      throw new IllegalArgumentException("too large");
    }
    return (int) value;
  }

  public static Duration duration(String text) {
    Matcher parts = AMOUNT_AND_UNIT.matcher(text.equals("0") ? "0s" : text);
    Long unit = parts.matches() ? NANOS_IN.get(parts.group(2)) : null;
    if (unit == null) {
      throw new IllegalArgumentException(
          "not a duration, which is a number and one of ns, us, ms, s, m, h and d, such as 20ms");
    }
    BigInteger nanos = new BigDecimal(parts.group(1)).multiply(new BigDecimal(unit)).toBigInteger();
    if (nanos.bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException("too long a duration");
    }
    return Duration.ofNanos(nanos.longValue());
  }

  private static Charset encoding(String text) {
    try {
      return Charset.forName(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "not a known encoding, such as UTF-8, UTF-16 or windows-1252", e);
    }
  }

  /** A long fraction, as of pi, may be rounded. An amount or an id may not lose its digits. */
  static double plainNumber(String text) {
    double value = (Double) number(text);
    if (Math.abs(value) >= 1e12
        && Double.isFinite(value)
        && text.matches("[-+]?\\d+\\.\\d*")
        && new BigDecimal(text).compareTo(BigDecimal.valueOf(value)) != 0) {
      throw new IllegalArgumentException(
          "too long for a number to hold; write it as {type: decimal, value: ...}");
    }
    return value;
  }

  private static Locale locale(String text) {
    Locale locale = Locale.forLanguageTag(text.replace('_', '-'));
    if (!Arrays.asList(Locale.getISOLanguages()).contains(locale.getLanguage())) {
      throw new IllegalArgumentException("not a language tag, such as de or sv-SE");
    }
    return locale;
  }

  private static ZoneId zone(String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("not a known time zone, such as UTC or Europe/Paris", e);
    }
  }

  private static Location location(Argument value) {
    Location location = DataPath.of(value);
    if (location.text().isEmpty() || location.text().indexOf('\0') >= 0) {
      throw new IllegalArgumentException("not a path");
    }
    return location;
  }
}
