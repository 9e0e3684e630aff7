package dev.millrace.engine;

import dev.millrace.api.data.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts the rows that one transform rejects, and keeps the first few for each kind of cause. */
final class ErrorTally {
  private static final int MOST_EXAMPLES = 10;
  private static final int EXAMPLES_OF_A_KIND = 3;
  private static final int LONGEST_TEXT = 1000;

  /** What differs between two causes of one kind. */
  private static final Pattern PARTICULARS = Pattern.compile("(?s)\".*\"|[0-9]++");

  private final List<Profile.ErrorExample> examples = new ArrayList<>();
  private final Map<String, Integer> kinds = new HashMap<>();
  private long count;

  /** Counts a row, and returns whether it should be shown. */
  boolean count(String cause) {
    count++;
    return examples.size() < MOST_EXAMPLES
        && kinds.merge(
                PARTICULARS.matcher(cause).replaceAll(""),
                1,
                (a, b) -> Math.min(a + b, MOST_EXAMPLES))
            <= EXAMPLES_OF_A_KIND;
  }

  void show(@Nullable String file, @Nullable Long line, String text, String cause) {
    examples.add(new Profile.ErrorExample(file, line, cut(text), cut(cause)));
  }

  /** Keeps a row whose last field is its cause. */
  void show(List<Field> fields, List<@Nullable Object> row, String cause) {
    StringJoiner text = new StringJoiner(",");
    for (int i = 0; i < fields.size() - 1; i++) {
      Object value = row.get(i);
      text.add(value == null ? "" : cut(fields.get(i).type().print(value)));
    }
    show(null, null, text.toString(), cause);
  }

  Optional<Profile.Errors> errors(String transform) {
    return count == 0
        ? Optional.empty()
        : Optional.of(new Profile.Errors(transform, count, examples));
  }

  private static String cut(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_TEXT
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "…";
  }
}
