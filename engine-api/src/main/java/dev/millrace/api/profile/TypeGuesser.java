package dev.millrace.api.profile;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Guesses an input's types as a run would, from the text that the input gives in their place. It is
 * shown all the rows in order, on one thread.
 */
public interface TypeGuesser {
  /** Returns how many fields it guesses. They are the input's first. */
  int width();

  /**
   * Takes a field's next values, and returns them in the type that all its values have had so far.
   * An integer may later become a decimal, and any type may become text for good. A field is also
   * text until its first value that is not blank.
   *
   * @param placeOfRow is seldom asked
   */
  Column add(int field, Column text, IntFunction<String> placeOfRow);

  /** After the last row, returns the fields. Each has its last type, or is text after all. */
  List<Field> fields();
}
