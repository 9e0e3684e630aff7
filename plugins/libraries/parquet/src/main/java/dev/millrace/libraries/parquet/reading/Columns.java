package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import java.util.List;

/** Joins and cuts single columns. */
final class Columns {
  private Columns() {}

  static Column join(List<Column> parts) {
    return parts.size() == 1
        ? parts.get(0)
        : Batch.concatenate(parts.stream().map(Columns::alone).toList()).column(0);
  }

  static Column range(Column column, int from, int to) {
    if (to - from == column.size()) {
      return column;
    }
    int[] rows = new int[to - from];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = from + i;
    }
    return column.take(rows, rows.length);
  }

  private static Batch alone(Column column) {
    return Batch.of(column.size(), List.of(column));
  }
}
