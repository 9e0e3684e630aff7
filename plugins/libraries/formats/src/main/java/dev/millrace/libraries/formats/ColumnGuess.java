package dev.millrace.libraries.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.data.Field;
import dev.millrace.api.data.Guess;
import dev.millrace.api.data.Type;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Guesses the type of one column from all its values. Blank ones, and the user's words for null,
 * say nothing. The others give a type only if they agree and, where they are text, print back.
 */
public final class ColumnGuess {
  private static final List<Type> NUMBERS = List.of(Type.INTEGER, Type.DECIMAL, Type.NUMBER);

  private final Style style;
  private final NullWords nulls;
  private final PrintedTypes printed;
  private final Set<Type> typesOfText;

  /** Null while there has been no value. */
  private @Nullable Type type;

  private boolean hasTypedValue;
  private long typedDates;
  private boolean hasBlank;

  // What a census needs to know of the values so far, should one of them turn out to be text.
  private @Nullable SampleValue first;
  private long count;
  private int shortest = Integer.MAX_VALUE;
  private int longest;
  private boolean signed;

  /** Whether a value has the user's separators or unit. */
  private boolean respelled;

  private final Points points;

  private @Nullable Census census;
  private String madeText = "";

  ColumnGuess(Style style, NullWords nulls, Set<Type> typesOfText) {
    this.style = style;
    this.nulls = nulls;
    this.typesOfText = typesOfText;
    printed = new PrintedTypes(style);
    points = new Points(style.numbers());
  }

  /** Returns whether no further value could change the guess. */
  public boolean isSettled() {
    return census != null && census.isPlainText();
  }

  /** Returns whether it has seen anything but nulls and blanks. */
  public boolean hasValues() {
    return type != null;
  }

  /** Returns the type that its values have had so far, or null if it has had none. */
  public @Nullable Type typeSoFar() {
    return type;
  }

  /** Returns the types in which all its values so far can be read: text, and perhaps their own. */
  public List<Type> readings() {
    return type == null || type == Type.TEXT ? List.of(Type.TEXT) : List.of(Type.TEXT, type);
  }

  /** See {@link #addText(byte[], int, int, Supplier)}. */
  public void addText(String text, Supplier<String> place) {
    if (!isSettled()) {
      byte[] bytes = Words.padded(text);
      addText(bytes, 0, bytes.length - Words.SLACK, place);
    }
  }

  /**
   * Takes a value that the file holds as text.
   *
   * @param bytes UTF-8 that has {@link Words#SLACK}
   * @param place gives its file and line, and is seldom asked
   */
  public void addText(byte[] bytes, int start, int end, Supplier<String> place) {
    if (nulls.include(bytes, start, end)) {
      return;
    } else if (start == end) {
      hasBlank = true;
    } else if (census != null) {
      points.add(bytes, start, end, place);
      census.add(bytes, start, end, place);
    } else if (type != null && printed.plainlyPrintsBack(type, bytes, start, end)) {
      if (type == Type.DECIMAL) {
        points.add(bytes, start, end, place);
      }
      count(end - start, bytes[start] == '-');
    } else {
      addUnusual(bytes, start, end, place);
    }
  }

  /** Starts a tally of further values. */
  public Tally tally() {
    return new Tally(
        nulls, printed, type, census == null ? null : census.startCount(), points.copy());
  }

  /**
   * Takes the values of one of its tallies, as if they came now.
   *
   * @return false, having taken none, if it must see them one by one
   */
  public boolean addAll(Tally tally) {
    if (tally.isSpoiled()
        || tally.type != type
        || !points.covers(tally.points)
        || (census != null && !census.add(requireNonNull(tally.shapes)))) {
      return false;
    }
    hasBlank |= tally.hasBlank;
    hasTypedValue |= tally.hasTypedValue;
    count += tally.count;
    shortest = Math.min(shortest, tally.shortest);
    longest = Math.max(longest, tally.longest);
    signed |= tally.signed;
    return true;
  }

  private void addUnusual(byte[] bytes, int start, int end, Supplier<String> place) {
    String written = new String(bytes, start, end - start, UTF_8);
    String text = Spaces.strip(written);
    if (text.isEmpty()) {
      hasBlank = true;
      return;
    }
    Type own = printed.of(text, type);
    byte[] bare = Words.padded(text);
    points.add(bare, 0, bare.length - Words.SLACK, place);
    respelled |= NumberNotation.covers(own) && !style.numbers().bare(text).equals(text);
    // A date among timestamps would not print back.
    add(own, NumberNotation.covers(own) || type == null || type == own, written, place);
    signed |= !text.equals(written);
  }

  /** See {@link #addTyped(Type, byte[], int, Supplier)}. */
  public void addTyped(Type own, String text, Supplier<String> place) {
    byte[] bytes = Words.padded(text);
    addTyped(own, bytes, bytes.length - Words.SLACK, place);
  }

  /** Takes a value that has a type in the file, such as a JSON number, by its text. */
  public void addTyped(Type own, byte[] bytes, int length, Supplier<String> place) {
    if (nulls.include(bytes, 0, length)) {
      return;
    }
    hasTypedValue = true;
    typedDates += own == Type.DATE ? 1 : 0;
    if (own == type && census == null) {
      count(length, bytes[0] == '-');
    } else {
      // A date that is text cannot be read as a timestamp, whichever of the two comes first.
      boolean mayWiden = type != Type.DATE || typedDates == count;
      add(own, mayWiden, new String(bytes, 0, length, UTF_8), place);
    }
  }

  private void add(Type own, boolean mayWiden, String text, Supplier<String> place) {
    Type common = mayWiden ? common(own) : Type.TEXT;
    if (common != Type.TEXT) {
      first = first == null ? new SampleValue(text, place.get()) : first;
      type = common;
      count(text.length(), text.startsWith("-"));
      return;
    }
    Census counting =
        census != null ? census : startCensus(new SampleValue(text, place.get()).toString());

    byte[] bytes = Words.padded(text);
    counting.add(bytes, 0, bytes.length - Words.SLACK, place);
  }

  private Type common(Type own) {
    if (type == null) {
      return own;
    } else if (NUMBERS.contains(type) && NUMBERS.contains(own)) {
      return NUMBERS.get(Math.max(NUMBERS.indexOf(type), NUMBERS.indexOf(own)));
    }
    return requireNonNullElse(type.common(own), Type.TEXT);
  }

  private void count(int length, boolean negative) {
    count++;
    shortest = Math.min(shortest, length);
    longest = Math.max(longest, length);
    signed |= negative;
  }

  private Census startCensus(String cause) {
    Census started = new Census(style.numbers());
    if (first != null && type != null) {
      byte[] bytes = Words.padded(first.value());
      started.add(bytes, 0, bytes.length - Words.SLACK, first::place);
      boolean alike = shortest == longest && !signed && (type != Type.DECIMAL || count == 1);
      started.addLikeFirst(count - 1, type, shortest, longest, alike, !signed);
      if (respelled || (type == Type.DECIMAL && style.numbers().point() != '.')) {
        started.markRespelled();
      }
    }
    type = Type.TEXT;
    madeText = cause;
    census = started;
    return started;
  }

  /** Returns a value that has, or may have, a comma before its decimals. */
  @Nullable SampleValue decimalComma() {
    return census == null ? null : census.decimalComma();
  }

  /**
   * Returns the field. No value may be added after this.
   *
   * @param decimalComma a value of the same table, if there is one, that casts doubt on points
   */
  Field field(String name, @Nullable SampleValue decimalComma) {
    if (type == null) {
      return new Field(name, Type.TEXT, Field.Hints.NONE.with(new Guess.NoValues()));
    }

    String ambiguity = points.ambiguity(decimalComma);
    if (census == null && ambiguity == null && (hasTypedValue || typesOfText.contains(type))) {
      return new Field(name, type);
    }
    Census all = census != null ? census : startCensus(first + ", which is stored as text");
    if (hasBlank) {
      all.add(new byte[Words.SLACK], 0, 0, () -> "");
    }
    Guess.Doubt doubt = all.doubt(madeText);
    if (doubt != null && ambiguity != null) {
      doubt = new Guess.Doubt(ambiguity, null, null, false, true);
    }

    return new Field(name, Type.TEXT, Field.Hints.NONE.with(doubt));
  }
}
