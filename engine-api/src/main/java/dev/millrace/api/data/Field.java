package dev.millrace.api.data;

import dev.millrace.api.Refusal;
import java.io.Serializable;
import java.util.List;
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

  /**
   * Advice for whatever writes a field. Hints never change a value.
   *
   * @param format the pattern in which the values were written
   * @param length the most characters or digits that a value has
   * @param precision the digits after the decimal point
   */
  public record Hints(
      @Nullable String format, @Nullable Integer length, @Nullable Integer precision)
      implements Serializable {
    /** Nothing is known. */
    public static final Hints NONE = new Hints(null, null, null);
  }

  /** Returns the field as users write it, such as {@code id: integer}. */
  @Override
  public String toString() {
    return name + ": " + type;
  }
}
