package dev.millrace.libraries.tables;

import dev.millrace.api.data.Batch;
import java.io.IOException;
import java.util.Arrays;

/** Some rows, which may be none, and the id of each one's key. */
public final class KeyedBatch {
  private final Batch rows;
  private final int[] ids;

  /** Takes keyed batches. */
  @FunctionalInterface
  public interface Receiver {
    /** Takes the next one. */
    void accept(KeyedBatch batch) throws IOException;
  }

  KeyedBatch(Batch rows, int[] ids) {
    this.rows = rows;
    this.ids = ids;
  }

  /** Returns the rows, in position order. */
  public Batch rows() {
    return rows;
  }

  /** Returns one id for each row. */
  public int[] ids() {
    return ids;
  }

  KeyedBatch withoutAbsent() {
    int[] present = new int[ids.length];
    int[] presentIds = new int[ids.length];
    int count = 0;
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] != KeyTable.ABSENT) {
        present[count] = row;
        presentIds[count++] = ids[row];
      }
    }
    return count == ids.length
        ? this
        : new KeyedBatch(rows.take(present, count), Arrays.copyOf(presentIds, count));
  }
}
