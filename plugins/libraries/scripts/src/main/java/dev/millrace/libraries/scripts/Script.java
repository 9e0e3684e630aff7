package dev.millrace.libraries.scripts;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * A user's code, as one copy runs it.
 *
 * @param <S> the state that it can ask for
 */
public interface Script<S> {
  /** Returns an empty state. */
  S newState();

  /**
   * Sets every result of a row, and returns true; or returns false to drop the row.
   *
   * @param state null unless the script asked for one
   * @throws Failure to fail the row
   */
  boolean run(ScriptRow row, @Nullable S state);

  /** Returns the message about a name that code asked for and that is not known. */
  static String unknown(String kind, String name, Collection<String> known) {
    return "unknown " + kind + " " + Failure.quote(name) + "; " + Refusal.suggest(name, known);
  }

  /** Returns the index at which a line starts, counting from 1, or the end if there are fewer. */
  static int startOfLine(String text, int line) {
    int index = 0;
    for (int passed = 1; passed < line; passed++) {
      int end = text.indexOf('\n', index);
      if (end < 0) {
        return text.stripTrailing().length();
      }
      index = end + 1;
    }
    return index;
  }
}
