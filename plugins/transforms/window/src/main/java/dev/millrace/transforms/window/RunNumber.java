package dev.millrace.transforms.window;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Context;
import dev.millrace.libraries.aggregates.Slots;
import java.util.Arrays;
import java.util.List;

/** Numbers each key's runs of rows with equal values. Null equals null. */
final class RunNumber implements WindowFunction {
  private final int[] fields;
  private final List<Slots> latest;
  private long[] numbers = {};

  RunNumber(int[] fields, List<Type> types, Context context) {
    this.fields = fields;
    latest = types.stream().map(type -> Slots.of(type, context)).toList();
  }

  static long bytes(List<Type> types) {
    return Long.BYTES + types.stream().mapToLong(Slots::bytes).sum();
  }

  @Override
  public void grow(int keys) {
    numbers = Arrays.copyOf(numbers, keys);
    latest.forEach(slots -> slots.grow(keys));
  }

  @Override
  public int next(int[] keys, Batch rows, int row, Column.Builder into) {
    int key = keys[row];
    boolean starts = numbers[key] == 0;
    for (int i = 0; i < fields.length; i++) {
      Column values = rows.column(fields[i]);
      if (differs(latest.get(i), key, values, row)) {
        latest.get(i).set(key, values, row);
        starts = true;
      }
    }
    numbers[key] += starts ? 1 : 0;
    ((LongColumn.Builder) into).add(numbers[key]);
    return 0;
  }

  private static boolean differs(Slots slots, int key, Column values, int row) {
    return (slots.isNull(key) || values.isNull(row))
        ? slots.isNull(key) != values.isNull(row)
        : slots.compare(key, values, row) != 0;
  }

  @Override
  public void close() {
    latest.forEach(Slots::close);
  }
}
