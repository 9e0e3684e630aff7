package dev.millrace.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.DecimalColumn;
import dev.millrace.libraries.formats.Spaces;
import dev.millrace.libraries.formats.TextKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a column's text into classes, by the set of readings that suit each value. The values that
 * keep the column from a type are then those of the classes that lack its reading.
 */
final class TextTally {
  // Beside the readings' bits.
  static final long HAS_UNIT = 1L << TextReadings.MOST;

  /** A number would lose its leading zero or its plus sign, so it may be a code. */
  static final long MARKED = HAS_UNIT << 1;

  static final long MISSING = HAS_UNIT << 2;
  static final long BLANK = HAS_UNIT << 3;

  /** With so many more words than figures, a column is text whatever follows, as in a run. */
  private static final int DECISIVE = 10_000;

  private static final int MOST_MARKS = 2;
  private static final int LONGEST_FIGURE = 64;
  private static final int LONGEST_MISSING = 7;
  private static final int HOPELESS = 1000;

  /** The readings that suit the values of a shape. Those of one list give the same value. */
  private record Shape(List<List<TextReading>> readings, boolean isNumber, boolean hasUnit) {}

  final TextReadings readings;
  final Map<Long, Sightings> classes = new LinkedHashMap<>();

  private final Map<String, Shape> shapes = new HashMap<>();
  private final int mostShapes;
  private final int examples;

  // The classes of some recent values, by their hashes.
  private final long[] recentHashes;
  private final @Nullable Sightings[] recentClasses;

  private long values;
  private boolean plain;
  private int shortestNumber = Integer.MAX_VALUE;
  private int longestNumber;

  TextTally(String column, TallySetup setup) {
    readings =
        new TextReadings(
            setup.given(), GivenSettings.formatOf(column, setup.settings()), setup.parsers());
    examples = setup.examples();
    mostShapes = Math.max(4, setup.capacity() / 200);
    recentHashes = new long[Integer.highestOneBit(setup.capacity() / 8)];
    recentClasses = new Sightings[recentHashes.length];
  }

  /** Returns whether it is words, among which only those for no value are still counted. */
  boolean isPlain() {
    return plain;
  }

  boolean numbersHaveOneLength() {
    return shortestNumber == longestNumber;
  }

  long count(long kind) {
    Sightings seen = classes.get(kind);
    return seen == null ? 0 : seen.total();
  }

  /** Returns how many values are neither blank nor a word for no value. */
  long meaningful() {
    return values - count(MISSING) - count(BLANK);
  }

  void add(long hash, BytesColumn column, int row, Cursor cursor, @Nullable ShapeGroups groups) {
    byte[] data = column.data();
    int start = column.start(row);
    int end = column.end(row);
    while (start < end && data[start] == ' ') {
      start++;
    }
    while (start < end && data[end - 1] == ' ') {
      end--;
    }
    if (plain && end - start > LONGEST_MISSING) {
      return;
    }
    int slot = (int) hash & (recentHashes.length - 1);
    Sightings seen = groups == null ? null : groups.knownClass(row);
    if (seen == null && recentHashes[slot] == hash) {
      seen = recentClasses[slot];
    }
    if (seen == null) {
      long kind =
          end - start > LONGEST_FIGURE
              ? 0
              : classOf(Spaces.strip(new String(data, start, end - start, UTF_8)));
      seen = classes.computeIfAbsent(kind, absent -> new Sightings(examples));
      recentHashes[slot] = hash;
      recentClasses[slot] = seen;
    }
    if (groups != null) {
      groups.noteClass(row, seen);
    }
    seen.add(hash, column, row, cursor);
    if (++values % 1024 == 0 && 2 * count(0) - meaningful() > DECISIVE) {
      plain |= requireNonNull(classes.get(0L)).values().size() > MOST_MARKS;
    }
  }

  private long classOf(String text) {
    if (text.isEmpty()) {
      return BLANK;
    }
    char[] shape = text.toCharArray();
    int firstDigit = -1;
    for (int at = shape.length - 1; at >= 0; at--) {
      if (isDigit(shape[at])) {
        shape[at] = '1';
        firstDigit = at;
      }
    }
    if (firstDigit < 0
        && text.length() <= LONGEST_MISSING
        && TextKind.of(text) == TextKind.MISSING) {
      return MISSING;
    } else if (plain) {
      return 0;
    } else if (firstDigit < 0) {
      List<TextReading> booleans = readings.ofWord(text);
      return booleans.isEmpty() ? 0 : read(booleans, text, false);
    }
    return classOfFigure(text, shapeOf(new String(shape)), firstDigit);
  }

  private long classOfFigure(String text, Shape shape, int firstDigit) {
    long kind = 0;
    for (List<TextReading> alike : shape.readings()) {
      kind |= read(alike, text, shape.hasUnit());
    }
    if (kind == 0 || !shape.isNumber()) {
      return kind;
    }
    shortestNumber = Math.min(shortestNumber, text.length());
    longestNumber = Math.max(longestNumber, text.length());
    boolean padded =
        text.charAt(firstDigit) == '0'
            && firstDigit + 1 < text.length()
            && isDigit(text.charAt(firstDigit + 1))
            && (firstDigit == 0 || ".,".indexOf(text.charAt(firstDigit - 1)) < 0);
    return kind | (padded || text.startsWith("+") ? MARKED : 0) | (shape.hasUnit() ? HAS_UNIT : 0);
  }

  private static boolean isDigit(char letter) {
    return letter >= '0' && letter <= '9';
  }

  /** Returns the bits of some readings that give one value, or 0 if they give none. */
  private long read(List<TextReading> alike, String text, boolean hasUnit) {
    TextReading first = alike.get(0);
    Object value = first.abandoned ? null : first.parse(text);
    if (value == null) {
      // Failing is slow, and a month that is taken for a day fails all the time.
      if (!first.abandoned && !first.isNumeric() && ++first.failures > HOPELESS) {
        first.abandoned =
            readings.all().stream().anyMatch(other -> other.successes > first.successes + HOPELESS);
      }
      return 0;
    }
    long bits = 0;
    for (TextReading reading : alike) {
      reading.accept(value, hasUnit);
      bits |= reading.bit;
    }
    return bits;
  }

  /**
   * Takes a value with a 1 for each digit, which is a real number or time if any of its shape is.
   */
  private Shape shapeOf(String sample) {
    Shape shape = shapes.get(sample);
    if (shape != null) {
      return shape;
    }
    TextKind kind = TextKind.of(sample);
    boolean hasUnit = kind == TextKind.NUMBER_WITH_UNIT;
    if ((hasUnit && readings.adoptUnit(sample)) || shapes.size() == mostShapes) {
      shapes.clear();
    }
    // Such as 12E3, which is more often a code.
    boolean isNumber = (hasUnit || kind == TextKind.NUMBER) && !sample.matches("1+[eE]1+");
    List<TextReading> candidates =
        isNumber
            ? readings.ofNumbers()
            : kind == TextKind.TIME ? readings.ofTimes(sample) : List.of();
    boolean mayOverflow = sample.length() > DecimalColumn.MAX_COMPACT_SCALE;
    Map<Object, List<TextReading>> byValue = new LinkedHashMap<>();
    for (TextReading reading : candidates) {
      Object value = reading.parse(sample);
      if (value != null) {
        Object key = isNumber && !mayOverflow ? value : reading;
        byValue.computeIfAbsent(key, absent -> new ArrayList<>()).add(reading);
      }
    }
    shape = new Shape(List.copyOf(byValue.values()), isNumber, hasUnit && readings.unit() != null);
    shapes.put(sample, shape);
    return shape;
  }
}
