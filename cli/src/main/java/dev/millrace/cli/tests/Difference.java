package dev.millrace.cli.tests;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** How the rows of an output differ from those that a test expects. */
final class Difference {
  private static final int MOST_LINES = 20;

  /** A row's values as text, so that 12.5 is not 12.50. */
  private record Row(List<Optional<String>> values) {}

  private final List<Field> compared = new ArrayList<>();
  private final List<Row> expected;
  private final List<Row> actual;

  /**
   * Takes two sets of rows with the same fields.
   *
   * @param named the fields to compare; if none is expected at all, every field is shown
   */
  Difference(List<Field> fields, Set<String> named, List<Batch> expected, List<Batch> actual) {
    boolean all = expected.stream().allMatch(batch -> batch.size() == 0);
    fields.stream().filter(field -> all || named.contains(field.name())).forEach(compared::add);
    this.expected = rows(expected, fields);
    this.actual = rows(actual, fields);
  }

  private List<Row> rows(List<Batch> batches, List<Field> fields) {
    List<Row> rows = new ArrayList<>();
    for (Batch batch : batches) {
      List<Column> columns =
          compared.stream().map(field -> batch.column(fields.indexOf(field))).toList();
      for (int row = 0; row < batch.size(); row++) {
        List<Optional<String>> values = new ArrayList<>();
        for (Field field : compared) {
          values.add(
              Optional.ofNullable(columns.get(values.size()).get(row)).map(field.type()::print));
        }
        rows.add(new Row(values));
      }
    }
    return rows;
  }

  /** Returns the rest of a sentence about the output, and a line for each row that differs. */
  Optional<String> describe(boolean anyOrder) {
    SortedSet<Integer> missing = unmatched(expected, actual);
    SortedSet<Integer> extra = unmatched(actual, expected);
    if (missing.isEmpty() && extra.isEmpty()) {
      return anyOrder || expected.equals(actual) ? Optional.empty() : Optional.of(disorder());
    }
    SortedSet<Integer> places = new TreeSet<>(missing);
    places.addAll(extra);
    List<String> lines = new ArrayList<>();
    for (int row : places.stream().limit(MOST_LINES).toList()) {
      if (!anyOrder && missing.contains(row) && extra.contains(row)) {
        lines.add(
            "row "
                + (row + 1)
                + ": "
                + changes(expected.get(row), actual.get(row))
                + ", in "
                + show(actual.get(row)));
        continue;
      }
      if (missing.contains(row)) {
        lines.add("expected row " + (row + 1) + " is missing: " + show(expected.get(row)));
      }
      if (extra.contains(row)) {
        lines.add("row " + (row + 1) + " is not expected: " + show(actual.get(row)));
      }
    }
    if (places.size() > MOST_LINES) {
      lines.add("and " + (places.size() - MOST_LINES) + " more");
    }
    String headline =
        expected.size() == actual.size()
            ? "gives other rows than expected"
            : "gives %s %s, not %s"
                .formatted(actual.size(), actual.size() == 1 ? "row" : "rows", expected.size());
    return Optional.of(headline + "\n  " + String.join("\n  ", lines));
  }

  /**
   * Returns the places of the rows that have no partner. One in the same place is the first choice.
   */
  private static SortedSet<Integer> unmatched(List<Row> rows, List<Row> others) {
    IntPredicate inPlace =
        row -> row < Math.min(rows.size(), others.size()) && rows.get(row).equals(others.get(row));
    Map<Row, Integer> free = new HashMap<>();
    IntStream.range(0, others.size())
        .filter(inPlace.negate())
        .forEach(row -> free.merge(others.get(row), 1, Integer::sum));
    SortedSet<Integer> unmatched = new TreeSet<>();
    for (int row = 0; row < rows.size(); row++) {
      if (!inPlace.test(row) && free.merge(rows.get(row), -1, Integer::sum) < 0) {
        unmatched.add(row);
      }
    }
    return unmatched;
  }

  private String disorder() {
    int row = Arrays.mismatch(expected.toArray(), actual.toArray());
    return "gives the expected rows in another order; if that is fine, add any-order: true\n  row %s is %s, not %s"
        .formatted(row + 1, show(actual.get(row)), show(expected.get(row)));
  }

  private String changes(Row wanted, Row got) {
    return IntStream.range(0, compared.size())
        .filter(field -> !wanted.values().get(field).equals(got.values().get(field)))
        .mapToObj(
            field ->
                "%s is %s, not %s"
                    .formatted(compared.get(field).name(), show(got, field), show(wanted, field)))
        .collect(joining("; "));
  }

  private String show(Row row) {
    return IntStream.range(0, compared.size())
        .mapToObj(field -> compared.get(field).name() + ": " + show(row, field))
        .collect(joining(", ", "{", "}"));
  }

  private String show(Row row, int field) {
    boolean text = compared.get(field).type() == Type.TEXT;
    return row.values().get(field).map(value -> text ? Failure.quote(value) : value).orElse("null");
  }
}
