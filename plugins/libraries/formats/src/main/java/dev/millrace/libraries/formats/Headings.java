package dev.millrace.libraries.formats;

import dev.millrace.api.run.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The names above a table's columns. A field matches a name exactly, or else without regard to case
 * and outer spaces.
 *
 * @param place where they stand, which starts the message of each {@link Failure}
 */
public record Headings(String place, List<String> names) {
  /** The most rows that a title above a header may have. */
  public static final int MOST_TITLE_ROWS = 30;

  /** What a run calls the lines of a title, when it counts them. */
  public static final String TITLE_LINES = "lines above the header skipped";

  /** What a run calls the empty rows below a header, when it counts them. */
  public static final String EMPTY_ROWS = "empty rows skipped";

  /** Returns how many of the fields a row names, if it is taken as the header. */
  public static int countNamed(List<String> row, List<String> fields) {
    Set<String> names = indexes(row, Headings::loose).keySet();
    int count = 0;
    for (String field : fields) {
      count += names.contains(loose(field)) ? 1 : 0;
    }
    return count;
  }

  /** Returns the name of a column that has none: {@code column_3} for index 2. */
  public static String unnamed(int index) {
    return "column_" + (index + 1);
  }

  /** Returns a field's name for every column. */
  public List<String> fieldNames() {
    Set<String> fields = new LinkedHashSet<>();
    for (String name : names) {
      if (!fields.add(name.isEmpty() ? unnamed(fields.size()) : name)) {
        throw failure(
            "the header has the name "
                + Failure.quote(name)
                + " twice; rename one column, or pick others with `fields`");
      }
    }
    return List.copyOf(fields);
  }

  /**
   * Returns the column of each field that the user picked.
   *
   * @param advice gives the remedy for a field that no column has
   */
  public int[] columns(List<String> fields, UnaryOperator<String> advice) {
    Map<String, List<Integer>> exact = indexes(names, name -> name);
    Map<String, List<Integer>> alike = indexes(names, Headings::loose);
    int[] columns = new int[fields.size()];
    for (int i = 0; i < columns.length; i++) {
      String field = fields.get(i);
      List<Integer> found = exact.getOrDefault(field, alike.get(loose(field)));
      if (found == null) {
        throw failure(
            "the header has no column " + Failure.quote(field) + "; " + advice.apply(field));
      }
      if (found.size() > 1) {
        throw failure(
            "the field %s could be column %s or column %s; %s"
                .formatted(
                    Failure.quote(field),
                    found.get(0) + 1,
                    found.get(1) + 1,
                    exact.containsKey(field)
                        ? "rename one, or pick others with `fields`"
                        : "rename one, or spell the field exactly like it"));
      }
      columns[i] = found.get(0);
    }
    return columns;
  }

  /** Returns the column of each field that came from a header. No column may be left over. */
  public int[] columnsOfAll(List<String> fields, UnaryOperator<String> advice) {
    int[] columns = new Headings(place, fieldNames()).columns(fields, advice);
    if (names.size() != fields.size() || Arrays.stream(columns).distinct().count() < names.size()) {
      throw failure(
          "the header has other columns than the first file's; pick those to read with `fields`");
    }
    return columns;
  }

  private Failure failure(String cause) {
    return new Failure(place + ": " + cause);
  }

  private static Map<String, List<Integer>> indexes(List<String> names, UnaryOperator<String> key) {
    Map<String, List<Integer>> indexes = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      indexes.computeIfAbsent(key.apply(names.get(i)), name -> new ArrayList<>()).add(i);
    }
    return indexes;
  }

  private static String loose(String name) {
    return name.replace('\u00a0', ' ').strip().toLowerCase(Locale.ROOT);
  }
}
