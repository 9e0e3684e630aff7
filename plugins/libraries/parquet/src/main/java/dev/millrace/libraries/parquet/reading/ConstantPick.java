package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.Conversion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field that is the same in all rows of one file: a partition folder's value, or null.
 *
 * @param value a column of one row
 * @param fault why every row is bad, if the value does not convert
 */
record ConstantPick(String name, Column value, Field.@Nullable Hints hints, @Nullable String fault)
    implements FieldSource, GroupValues {
  static ConstantPick nulls(Wanted wanted) {
    return new ConstantPick(wanted.name(), alone(wanted.type(), null), null, null);
  }

  static ConstantPick ofFolder(PartitionFolders folders, String key, Wanted wanted) {
    String folder = "folder " + folders.shown(key);
    List<String> faults = new ArrayList<>();
    Column value;
    try {
      value =
          Conversion.of(Type.TEXT, wanted.type(), wanted.style())
              .apply(
                  alone(Type.TEXT, folders.value(key)),
                  (row, cause) ->
                      faults.add(
                          "in %s, %s; give the field another type in `fields`"
                              .formatted(folder, cause)));
    } catch (Refusal refusal) {
      throw new Refusal(
          wanted.name(), "%s of %s: %s".formatted(folder, folders.file(), refusal.getMessage()));
    }
    return new ConstantPick(
        wanted.name(),
        value,
        value.isNull(0) ? null : wanted.convertedHints(),
        faults.isEmpty() ? null : faults.get(0));
  }

  private static Column alone(Type type, @Nullable Object value) {
    return Column.of(type, Collections.singletonList(value));
  }

  @Override
  public boolean variesInLength() {
    return length() > 0;
  }

  private int length() {
    return value instanceof BytesColumn bytes ? bytes.length(0) : 0;
  }

  @Override
  public GroupValues open(OpenGroup group) {
    return this;
  }

  @Override
  public int fill(Selection rows, long bytes) {
    return variesInLength() ? (int) Math.min(rows.size(), 1 + bytes / length()) : rows.size();
  }

  @Override
  public Column take(int rows, Conversion.Faults listener) {
    for (int row = 0; fault != null && row < rows; row++) {
      listener.add(row, fault);
    }
    return value instanceof BytesColumn bytes && !value.mayHaveNulls()
        ? BytesColumn.coded(bytes, new int[rows], rows, null)
        : value.take(new int[rows], rows);
  }

  @Override
  public Column convert(Column stored, Conversion.Faults faults) {
    return stored;
  }
}
