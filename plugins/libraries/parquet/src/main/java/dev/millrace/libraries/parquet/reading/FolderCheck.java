package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.Conversion;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds a column to the partition folder of its name. Readers disagree on which of the two counts,
 * so a row has a value only where they say the same.
 *
 * @param expected the folder's value in the column's type, or its text if it has none
 */
record FolderCheck(String folder, @Nullable Object expected) {
  static FolderCheck of(PartitionFolders folders, String key, Type type) {
    String text = folders.value(key);
    try {
      return new FolderCheck(folders.shown(key), text == null ? null : type.parse(text));
    } catch (IllegalArgumentException e) {
      return new FolderCheck(folders.shown(key), text);
    }
  }

  void check(Column column, Conversion.Faults faults) {
    for (int row = 0; row < column.size(); row++) {
      Object value = column.get(row);
      if (!agrees(value)) {
        faults.add(
            row,
            "the column has %s, but the file is in folder %s; leave out `partitions` to read the column"
                .formatted(
                    value == null ? "null" : Failure.quote(column.type().print(value)), folder));
      }
    }
  }

  /** A folder's name keeps neither a decimal's scale nor the sign of a zero. */
  private boolean agrees(@Nullable Object value) {
    if (value instanceof BigDecimal one && expected instanceof BigDecimal other) {
      return one.compareTo(other) == 0;
    } else if (value instanceof Double one && expected instanceof Double other) {
      return Double.compare(one + 0.0, other + 0.0) == 0;
    }
    return Objects.deepEquals(value, expected);
  }
}
