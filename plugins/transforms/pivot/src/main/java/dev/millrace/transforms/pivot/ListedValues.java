package dev.millrace.transforms.pivot;

import dev.millrace.api.Input;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.key.KeyEncoder;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.aggregates.Cells;
import dev.millrace.libraries.aggregates.EvaluatedRows;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds each row's value in the list. Rows that are ignored share a last cell, which is unread. */
final class ListedValues implements Cells {
  private final int index;
  private final boolean ignoreOthers;
  private final KeyEncoder encoder;
  private final BytesColumn listed;

  /** The places in the list, in the order of their values. */
  private final int[] sorted;

  ListedValues(Input input, String name, List<Pivot.Value> values, boolean ignoreOthers) {
    this.index = input.indexOf(name);
    this.ignoreOthers = ignoreOthers;
    Field field = input.fields().get(index);
    encoder = KeyEncoder.ofFields(List.of(field), List.of(field.name()));
    Column.Builder parsed = Column.builder(field.type(), values.size());
    values.forEach(value -> parsed.addValue(parse(field, value.value())));
    listed = encoder.encode(Batch.of(values.size(), List.of(parsed.build())));
    sorted =
        IntStream.range(0, values.size())
            .boxed()
            .sorted((a, b) -> compare(a, listed, b))
            .mapToInt(place -> place)
            .toArray();
    for (int at = 1; at < sorted.length; at++) {
      if (compare(sorted[at - 1], listed, sorted[at]) == 0) {
        String value = String.valueOf(values.get(sorted[at]).value());
        throw new Refusal("values", Failure.quote(value) + " is in values twice; remove one");
      }
    }
  }

  private static @Nullable Object parse(Field field, @Nullable String text) {
    if (text == null) {
      return null;
    }
    try {
      return field.type().parse(text);
    } catch (IllegalArgumentException e) {
      throw new Refusal(
          text,
          "\"%s\" is %s, but the value %s is %s"
              .formatted(field.name(), field.type(), Failure.quote(text), e.getMessage()));
    }
  }

  @Override
  public int count() {
    return sorted.length + (ignoreOthers ? 1 : 0);
  }

  @Override
  public int[] of(EvaluatedRows rows) {
    Batch values = rows.input().withColumns(List.of(rows.input().column(index)));
    BytesColumn keys = encoder.encode(values);
    int[] cells = new int[values.size()];
    for (int row = 0; row < cells.length; row++) {
      cells[row] = placeOf(keys, row);
      if (cells[row] == sorted.length && !ignoreOthers) {
        rows.fail(
            row,
            encoder.describe(values, row)
                + " is not in values; list it, or set ignore-others: true");
      }
    }
    return cells;
  }

  /** Returns a key's place in the list, or else the place after the last. */
  private int placeOf(BytesColumn keys, int row) {
    for (int low = 0, high = sorted.length; low < high; ) {
      int middle = (low + high) >>> 1;
      int order = compare(sorted[middle], keys, row);
      if (order == 0) {
        return sorted[middle];
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return sorted.length;
  }

  private int compare(int place, BytesColumn keys, int row) {
    return KeyEncoder.compare(
        listed.data(),
        listed.start(place),
        listed.length(place),
        keys.data(),
        keys.start(row),
        keys.length(row));
  }
}
