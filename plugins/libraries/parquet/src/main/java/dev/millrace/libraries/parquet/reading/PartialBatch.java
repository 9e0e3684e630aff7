package dev.millrace.libraries.parquet.reading;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows of a row group, and those of their fields that have been read so far. */
final class PartialBatch {
  final Selection rows;

  /** As the file has them, which is how an error shows them. */
  private final @Nullable Column[] stored;

  private final @Nullable Column[] converted;

  PartialBatch(Selection rows, int fields) {
    this.rows = rows;
    stored = new Column[fields];
    converted = new Column[fields];
  }

  int size() {
    return rows.size();
  }

  boolean has(int field) {
    return stored[field] != null;
  }

  Column stored(int field) {
    return requireNonNull(stored[field]);
  }

  void set(int field, Column asStored, Column asConverted) {
    stored[field] = asStored;
    converted[field] = asConverted;
  }

  /** Returns some fields that have been read. */
  Batch batchOf(int[] fields) {
    List<Column> columns = new ArrayList<>(fields.length);
    for (int field : fields) {
      columns.add(requireNonNull(converted[field]));
    }
    return Batch.of(size(), columns);
  }

  /** Returns so many rows from an index on, or itself if that is all of them. */
  PartialBatch slice(int from, int count) {
    if (count == size()) {
      return this;
    }
    PartialBatch slice = new PartialBatch(rows.slice(from, count), stored.length);
    for (int field = 0; field < stored.length; field++) {
      if (has(field)) {
        Column values = Columns.range(stored(field), from, from + count);
        slice.set(
            field,
            values,
            isConverted(field)
                ? Columns.range(requireNonNull(converted[field]), from, from + count)
                : values);
      }
    }
    return slice;
  }

  /** Returns the rows at some ascending indexes, or itself if that is all of them. */
  PartialBatch keep(int[] indexes) {
    if (indexes.length == size()) {
      return this;
    }
    PartialBatch kept = new PartialBatch(rows.keep(indexes), stored.length);
    for (int field = 0; field < stored.length; field++) {
      if (has(field)) {
        Column values = stored(field).take(indexes, indexes.length);
        kept.set(
            field,
            values,
            isConverted(field)
                ? requireNonNull(converted[field]).take(indexes, indexes.length)
                : values);
      }
    }
    return kept;
  }

  private boolean isConverted(int field) {
    return !stored(field).equals(converted[field]);
  }
}
