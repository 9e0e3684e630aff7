package dev.millrace.transforms.csvinput;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.transforms.csvinput.Line.Reading;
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
 * A file's header, which matches fields to columns.
 *
 * @param place the file and the line, for messages
 * @param width the most values that a row may have
 * @param linesAbove the lines that were skipped to reach it
 * @param endsInLineFeed whether it ends in LF, rather than CRLF or CR
 */
record Header(
    String place,
    Reading reading,
    Dialect dialect,
    int width,
    long linesAbove,
    boolean endsInLineFeed) {

  /** Returns how many of the fields a row names, if it is taken as the header. */
  static int countNamed(Reading reading, List<String> fields) {
    Map<String, List<Integer>> columns = indexes(reading.values(), Header::loose);
    int count = 0;
    for (String field : fields) {
      count += columns.containsKey(loose(field)) ? 1 : 0;
    }
    return count;
  }

  /** Returns a name for every column but the unnamed ones at the end. */
  List<String> fieldNames() {
    Set<String> names = new LinkedHashSet<>();
    for (String name : reading.names().subList(0, Math.max(1, reading.filled()))) {
      if (!names.add(name.isEmpty() ? "column_" + (names.size() + 1) : name)) {
        throw failure(
            "the header has the name "
                + Failure.quote(name)
                + " twice; rename one column, or pick others with `fields`");
      }
    }
    return List.copyOf(names);
  }

  /** Returns the layout for fields that the user picked; other columns are passed over. */
  Layout layout(List<String> fields) {
    int[] columns = columns(reading.values(), fields);
    int least = Math.max(reading.filled(), Arrays.stream(columns).max().orElse(0) + 1);
    return new Layout(dialect, columns, least, reading.values().size(), width);
  }

  /** Returns the layout for fields that came from a header; no value may be passed over. */
  Layout layoutOfAll(List<String> fields) {
    List<String> names = fieldNames();
    int[] columns = columns(names, fields);
    if (names.size() != fields.size() || Arrays.stream(columns).distinct().count() < names.size()) {
      throw failure(
          "the header has other columns than the first file's; pick those to read with `fields`");
    }
    return new Layout(dialect, columns, names.size(), names.size(), width);
  }

  private int[] columns(List<String> names, List<String> fields) {
    Map<String, List<Integer>> exact = indexes(names, name -> name);
    Map<String, List<Integer>> alike = indexes(names, Header::loose);
    int[] columns = new int[fields.size()];
    for (int i = 0; i < columns.length; i++) {
      String field = fields.get(i);
      List<Integer> found = exact.getOrDefault(field, alike.get(loose(field)));
      if (found == null) {
        throw missing(field);
      }
      if (found.size() > 1) {
        throw failure(
            "the field %s could be column %s or column %s; rename one, or spell the field exactly like it"
                .formatted(Failure.quote(field), found.get(0) + 1, found.get(1) + 1));
      }
      columns[i] = found.get(0);
    }
    return columns;
  }

  private Failure missing(String field) {
    String advice =
        reading.values().size() == 1
            ? "it has only " + Failure.quote(reading.values().get(0)) + ", so check `separator`"
            : Refusal.suggest(field, reading.names());
    return failure("the header has no column " + Failure.quote(field) + "; " + advice);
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
