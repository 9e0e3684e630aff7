package dev.millrace.profile;

import dev.millrace.libraries.formats.Parser;
import dev.millrace.libraries.formats.ValueSettings;
import java.util.HashMap;
import java.util.Map;

/**
 * What the tallies of one pass share.
 *
 * @param settings those that the user gave the input
 * @param capacity how many values each column counts exactly
 * @param examples how many values of a class each keeps
 * @param parsers by what they read, since a thousand columns must not each have their own
 */
record TallySetup(
    Map<String, Object> settings,
    ValueSettings given,
    int capacity,
    int examples,
    Map<String, Parser> parsers) {
  static final int MOST_EXAMPLES = 10;

  private static final int EXACT_IN_ALL = 1_000_000;
  private static final int MOST_EXACT = 100_000;
  private static final int LEAST_EXACT = 16;

  /** With more columns, what each needs anyway takes most of the memory. */
  private static final int WIDE = 1000;

  static TallySetup of(Map<String, Object> settings) {
    return new TallySetup(
        settings, GivenSettings.of(settings), MOST_EXACT, MOST_EXAMPLES, new HashMap<>());
  }

  /** Returns that for one of so many columns. */
  TallySetup forColumns(int columns) {
    int share = EXACT_IN_ALL / Math.max(1, columns);
    return columns > WIDE
        ? new TallySetup(settings, given, Math.max(LEAST_EXACT, share / 4), 3, parsers)
        : new TallySetup(settings, given, Math.min(MOST_EXACT, share), MOST_EXAMPLES, parsers);
  }
}
