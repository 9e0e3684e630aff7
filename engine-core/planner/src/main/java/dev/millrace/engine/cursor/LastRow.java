package dev.millrace.engine.cursor;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Failure;
import java.util.ArrayList;
import java.util.List;

/** The values of the row with the highest key, in a source that may give that key to another. */
final class LastRow {
  private LastRow() {}

  /** Returns a hash for each field but the key. That of a null is 0. */
  static List<Long> of(FieldCursor cursor, Batch batch, int row) {
    List<Long> hashes = new ArrayList<>();
    for (int at = 0; at < cursor.fields.size(); at++) {
      Field field = cursor.fields.get(at);
      if (at != cursor.index) {
        hashes.add(
            batch.column(at).isNull(row)
                ? 0
                : new RowHasher(cursor.fields, List.of(field.name())).hash(batch, row));
      }
    }
    return hashes;
  }

  /** An update looks like a new row with the same key. Only a table that merges need not know. */
  static boolean isAnother(FieldCursor cursor, List<Long> before, Batch batch, int row) {
    List<Long> values = of(cursor, batch, row);
    if (cursor.keeper.feedsOnlyMerges()) {
      return !before.isEmpty() && !before.equals(values);
    } else if (isReplaced(before, values)) {
      throw new Failure(
          "the row whose %1$s is %2$s has none of the values that it was taken with, and the source gives the number of a deleted last row to the next. If it is a new row, give the last old row's %1$s to `millrace state --set`; if it was only updated, give %2$s. With `keys: %1$s` under incremental, it always counts as updated"
              .formatted(
                  cursor.field().name(),
                  cursor
                      .field()
                      .type()
                      .print(requireNonNull(batch.column(cursor.index).get(row)))));
    }
    return false;
  }

  /** Returns whether values that were there have been replaced, and none is left. */
  private static boolean isReplaced(List<Long> before, List<Long> now) {
    return before.stream().anyMatch(hash -> hash != 0)
        && now.stream().anyMatch(hash -> hash != 0)
        && before.stream().noneMatch(hash -> hash != 0 && now.contains(hash));
  }
}
