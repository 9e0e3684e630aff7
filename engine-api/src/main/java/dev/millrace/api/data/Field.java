package dev.millrace.api.data;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A named, typed column of the rows on a hop.
 *
 * @param name the name, which is case-sensitive
 * @param type the type of the values
 * @param hints what the source knew about the values; they travel with the field
 */
public record Field(String name, Type type, Hints hints) implements Serializable {
  /** Makes a field with no hints. */
  public Field(String name, Type type) {
    this(name, type, Hints.NONE);
  }

  /**
   * Returns the index of the field with a name.
   *
   * @throws Refusal if there is none; it names the nearest
   */
  public static int indexIn(List<Field> fields, String name) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equals(name)) {
        return i;
      }
    }
    String advice = Refusal.suggest(name, fields.stream().map(Field::name).toList());
    throw new Refusal(name, "unknown field \"" + name + "\"; " + advice);
  }

  /** Returns this field under another name. */
  public Field named(String other) {
    return new Field(other, type, hints);
  }

  /** Returns whether its source had {@linkplain Guess.NoValues no values} for it. */
  public boolean hasNoValues() {
    return hints.guess() instanceof Guess.NoValues;
  }

  /** Returns why it is text, if it holds mostly numbers or times and its type was guessed. */
  public Guess.@Nullable Doubt doubt() {
    return hints.guess() instanceof Guess.Doubt doubt ? doubt : null;
  }

  /** Returns whether it is of a type, widens to it, or has no values and so takes any. */
  public boolean widensTo(Type other) {
    return hasNoValues() || type.common(other) == other;
  }

  /** Returns a field of this name that holds its values and another's, if there is such a type. */
  public Optional<Field> common(Field other) {
    if (hasNoValues() || other.hasNoValues()) {
      return Optional.of(other.hasNoValues() ? this : other.named(name));
    } else if (type != other.type) {
      return Optional.ofNullable(type.common(other.type)).map(wider -> new Field(name, wider));
    }
    Guess.Doubt own = doubt();
    Guess.Doubt theirs = other.doubt();
    Guess both = own != null ? own.with(theirs) : theirs != null ? theirs.with(null) : null;
    boolean listed = hints.listed && other.hints.listed;
    boolean json = hints.json && other.hints.json;
    // A column with the digits of one would refuse the other's values.
    boolean fits = type != Type.DECIMAL || Objects.equals(hints.precision, other.hints.precision);
    return Optional.of(
        new Field(
            name,
            type,
            new Hints(
                hints.format,
                fits ? hints.length : null,
                fits ? hints.precision : null,
                both,
                listed,
                json,
                hints.rounded && other.hints.rounded)));
  }

  /** Returns how to make this field and another one alike, where they have no common type. */
  public String adviceToMatch(Field other) {
    Field text = type == Type.TEXT ? this : other;
    Guess.Doubt doubt = text.doubt();
    if (doubt != null) {
      return doubt.explain(Failure.quote(text.name));
    }
    // Numbers that are equal can differ as text, so that direction is not offered.
    return text.type == Type.TEXT
        ? "convert the text first, with select"
        : "convert one of them first, with select";
  }

  /**
   * What a source knew about a field. Hints never change a value that was read.
   *
   * @param format the pattern in which the values were written
   * @param length the most characters or digits that a value has
   * @param precision the digits after the decimal point
   * @param guess what is open about the type, if it was guessed
   * @param listed whether the values are paths or names of files, as a folder has listed them
   * @param json whether each value is JSON, which goes into other JSON as it is and not as a string
   * @param rounded whether the values are quotients or calculated from them, so that their last
   *     digits mean nothing, and an output that has no room for those may round them off
   */
  public record Hints(
      @Nullable String format,
      @Nullable Integer length,
      @Nullable Integer precision,
      @Nullable Guess guess,
      boolean listed,
      boolean json,
      boolean rounded)
      implements Serializable {
    /** Nothing is known. */
    public static final Hints NONE = new Hints(null, null, null);

    /** Those of text that is JSON. */
    public static final Hints JSON = new Hints(null, null, null, null, false, true, false);

    /** Makes hints for a field whose type is certain. */
    public Hints(@Nullable String format, @Nullable Integer length, @Nullable Integer precision) {
      this(format, length, precision, null, false, false, false);
    }

    /** Returns these hints with another guess, or with none. */
    public Hints with(@Nullable Guess other) {
      return new Hints(format, length, precision, other, listed, json, rounded);
    }

    /** Returns these hints for values that are {@link #rounded}, or are not. */
    public Hints asRounded(boolean areRounded) {
      return new Hints(format, length, precision, guess, listed, json, areRounded);
    }
  }

  /** Returns the field as users write it, such as {@code id: integer}. */
  @Override
  public String toString() {
    return name + ": " + type;
  }
}
