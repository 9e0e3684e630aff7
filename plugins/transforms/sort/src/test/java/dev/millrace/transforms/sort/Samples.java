package dev.millrace.transforms.sort;

import dev.millrace.api.data.Type;
import dev.millrace.api.key.SortKey;
import java.math.BigDecimal;
import java.text.Collator;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Random values and keys that crowd around the edges of each type, and their obvious order. */
final class Samples {
  private static final String[] PIECES = {
    "a",
    "A",
    "b",
    "z",
    " ",
    "\0",
    "\1",
    "é",
    "É",
    "ä",
    "ß",
    "İ",
    "\uffee",
    "😀",
    "\udbff\udfff",
    "a shared prefix "
  };
  private static final double[] NUMBERS = {
    0.0,
    -0.0,
    Double.NaN,
    Double.longBitsToDouble(-1L),
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MIN_VALUE,
    -Double.MIN_VALUE,
    Double.MAX_VALUE
  };
  private static final byte[] BYTES = {0, 1, 2, 127, -128, -1};

  private Samples() {}

  static Type type(Random random) {
    return oneOf(Type.values(), random);
  }

  static SortKey key(String field, Type type, Random random) {
    boolean text = type == Type.TEXT;
    return new SortKey(
        field,
        random.nextBoolean(),
        text && random.nextInt(3) == 0,
        text && random.nextInt(4) == 0 ? Locale.forLanguageTag("sv") : null,
        random.nextBoolean() ? null : oneOf(SortKey.Nulls.values(), random));
  }

  static Object value(Type type, Random random) {
    if (random.nextInt(8) == 0) {
      return null;
    }
    return switch (type) {
      case TEXT -> text(random);
      case INTEGER -> integer(random);
      case NUMBER ->
          random.nextBoolean() ? NUMBERS[random.nextInt(NUMBERS.length)] : integer(random) / 8.0;
      case DECIMAL -> decimal(random);
      case BOOLEAN -> random.nextBoolean();
      case DATE -> LocalDate.ofEpochDay(integer(random) % 3_000_000);
      case TIMESTAMP -> LocalDateTime.ofInstant(instant(random), ZoneOffset.UTC);
      case INSTANT -> instant(random);
      case BINARY -> binary(random);
    };
  }

  /** Returns the order of rows whose fields have the given names. */
  static Comparator<List<Object>> order(List<String> fields, List<SortKey> keys) {
    Comparator<List<Object>> order = Comparator.comparingInt(List::size);
    for (SortKey key : keys) {
      Comparator<Object> values = key.descending() ? ascending(key).reversed() : ascending(key);
      boolean nullsFirst =
          key.nulls() == null ? !key.descending() : key.nulls() == SortKey.Nulls.FIRST;
      int field = fields.indexOf(key.field());
      order =
          order.thenComparing(
              row -> row.get(field),
              nullsFirst ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
    return order;
  }

  @SuppressWarnings("unchecked")
  private static Comparator<Object> ascending(SortKey key) {
    if (key.locale() != null) {
      Collator collator = Collator.getInstance(key.locale());
      collator.setDecomposition(Collator.CANONICAL_DECOMPOSITION);
      collator.setStrength(key.ignoreCase() ? Collator.SECONDARY : Collator.TERTIARY);
      return Comparator.comparing(text -> collator.getCollationKey((String) text));
    }
    return (a, b) -> {
      if (a instanceof String text) {
        return Arrays.compare(codePoints(text, key), codePoints((String) b, key));
      } else if (a instanceof byte[] bytes) {
        return Arrays.compareUnsigned(bytes, (byte[]) b);
      } else if (a instanceof Double number && number == 0 && (Double) b == 0) {
        return 0;
      }
      return ((Comparable<Object>) a).compareTo(b);
    };
  }

  private static int[] codePoints(String text, SortKey key) {
    return text.codePoints()
        .map(
            point -> key.ignoreCase() ? Character.toLowerCase(Character.toUpperCase(point)) : point)
        .toArray();
  }

  private static <T> T oneOf(T[] choices, Random random) {
    return choices[random.nextInt(choices.length)];
  }

  /** Near a power of two, of either sign, or of any size. */
  private static long integer(Random random) {
    return switch (random.nextInt(3)) {
      case 0 -> random.nextInt(5) - 2;
      case 1 -> ((random.nextBoolean() ? 1L : -1L) << random.nextInt(64)) + random.nextInt(3) - 1;
      default -> random.nextLong() >> random.nextInt(64);
    };
  }

  private static String text(Random random) {
    StringBuilder text = new StringBuilder(random.nextInt(20) == 0 ? "x".repeat(300) : "");
    for (int pieces = random.nextInt(4); pieces > 0; pieces--) {
      text.append(oneOf(PIECES, random));
    }
    return text.toString();
  }

  private static BigDecimal decimal(Random random) {
    BigDecimal value = BigDecimal.valueOf(integer(random), random.nextInt(3));
    return switch (random.nextInt(6)) {
      case 0 -> value.setScale(value.scale() + random.nextInt(25));
      case 1 -> value.pow(random.nextInt(40));
      case 2 -> value.movePointLeft(random.nextInt(300));
      default -> value;
    };
  }

  private static Instant instant(Random random) {
    return Instant.ofEpochSecond(
        integer(random) % 200_000_000_000L, Math.floorMod(integer(random), 1_000_000_000));
  }

  private static byte[] binary(Random random) {
    byte[] bytes = new byte[random.nextInt(random.nextBoolean() ? 3 : 12)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = BYTES[random.nextInt(BYTES.length)];
    }
    return bytes;
  }
}
