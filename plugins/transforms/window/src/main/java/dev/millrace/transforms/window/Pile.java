package dev.millrace.transforms.window;

import dev.millrace.api.data.Batch;
import dev.millrace.libraries.tables.BatchReceiver;
import dev.millrace.libraries.tables.Pass;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Gives rows back from the last to the first. Those for which there is no memory wait on disk. */
final class Pile {
  /** A batch in memory, or else its address on disk. */
  private record Entry(@Nullable Batch batch, long address) {}

  private final Pass pass;
  private final Deque<Entry> entries = new ArrayDeque<>();

  Pile(Pass pass) {
    this.pass = pass;
  }

  void push(Batch batch) throws IOException {
    if (pass.context().memory().tryReserve(batch.bytes())) {
      entries.push(new Entry(batch, 0));
    } else {
      entries.push(new Entry(null, pass.store(batch)));
      pass.context().count(Pass.ROWS_SPILLED, batch.size());
    }
  }

  /** Empties the pile. */
  void drain(BatchReceiver receiver) throws IOException {
    while (!entries.isEmpty()) {
      pass.context().checkCancelled();
      Batch batch = pop();
      int[] reversed = new int[batch.size()];
      Arrays.setAll(reversed, row -> reversed.length - 1 - row);
      receiver.accept(batch.take(reversed, reversed.length));
    }
  }

  private Batch pop() throws IOException {
    Entry entry = entries.pop();
    Batch batch = entry.batch();
    if (batch == null) {
      return pass.load(entry.address());
    }
    pass.context().memory().release(batch.bytes());
    return batch;
  }
}
