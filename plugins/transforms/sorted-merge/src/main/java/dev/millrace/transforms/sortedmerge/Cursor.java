package dev.millrace.transforms.sortedmerge;

import dev.millrace.api.Input;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.key.KeyEncoder;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import java.util.List;
import java.util.function.Supplier;

/**
 * One hop's next row. A row out of order fails the run only when the merge comes to it, so which
 * failure is reported does not depend on where batches end.
 */
final class Cursor {
  private static final Batch NO_ROWS = Batch.of(0, List.of());
  private static final BytesColumn NO_KEYS = (BytesColumn) Column.of(Type.BINARY, List.of());

  private final Input hop;
  private final KeyEncoder encoder;
  private Batch batch = NO_ROWS;
  private BytesColumn keys = NO_KEYS;
  private long rowsBefore;
  private int row;

  /** The bytes in a row of the batch, on average. */
  private long width;

  /** The end of the batch, or its first row that is out of order. */
  private int limit;

  /** The batch's number among the sources of the last split that got one of its rows. */
  private int source;

  Cursor(Input hop, KeyEncoder encoder) {
    this.hop = hop;
    this.encoder = encoder;
  }

  boolean needsBatch() {
    return row == limit;
  }

  /** Returns whether the last {@link #read} found the end of the hop. */
  boolean isDone() {
    return limit == 0;
  }

  /** Moves to the hop's next batch, waiting for it if need be. */
  void read(Context context) {
    if (limit < batch.size()) {
      throw outOfOrder(batch, limit);
    }
    Batch next = context.next(hop);
    BytesColumn nextKeys = next == null ? NO_KEYS : encoder.encode(next);
    if (next != null && limit > 0 && compare(keys, limit - 1, nextKeys, 0) > 0) {
      throw outOfOrder(next, 0);
    }
    rowsBefore += limit;
    batch = next == null ? NO_ROWS : next;
    keys = nextKeys;
    width = next == null ? 0 : next.bytes() / next.size();
    row = 0;
    limit = rowsInOrder(keys);
  }

  int compareKeys(Cursor other) {
    return compare(keys, row, other.keys, other.row);
  }

  long position() {
    return batch.position(row);
  }

  /** Adds the row to a split and moves on, or returns false if the split is full. */
  boolean giveRow(Picks picks) {
    if (!picks.hasRoomFor(width)) {
      return false;
    }
    source = picks.source(batch, source);
    picks.add(source, row, width);
    row++;
    return true;
  }

  /** Returns the rest of the batch as a split. A whole batch is not copied. */
  Supplier<Batch> takeRest() {
    Batch whole = batch;
    int from = row;
    int to = limit;
    row = limit;
    return () -> whole.copyRange(from, to);
  }

  private static int rowsInOrder(BytesColumn keys) {
    for (int row = 1; row < keys.size(); row++) {
      if (compare(keys, row - 1, keys, row) > 0) {
        return row;
      }
    }
    return keys.size();
  }

  private static int compare(BytesColumn a, int aRow, BytesColumn b, int bRow) {
    return KeyEncoder.compare(
        a.data(), a.start(aRow), a.length(aRow), b.data(), b.start(bRow), b.length(bRow));
  }

  private Failure outOfOrder(Batch culprits, int culprit) {
    return new Failure(
        "\"%s\" is not sorted: its row %s (%s) belongs before the row that it follows (%s);"
                .formatted(
                    hop.name(),
                    rowsBefore + limit + 1,
                    encoder.describe(culprits, culprit),
                    encoder.describe(batch, limit - 1))
            + " sort it before the merge, or correct by");
  }
}
