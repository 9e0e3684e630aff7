package dev.millrace.transforms.foreach;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.LongColumn;
import dev.millrace.libraries.tables.Pass;
import dev.millrace.libraries.tables.Tape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A stable sort, on disk, by a last column of positions. Those replace the rows' own. */
final class MarkSort {
  private static final int MERGED_AT_ONCE = 16;

  /** Sorted rows that have been through some number of merges. */
  private record Run(Tape tape, int merges) {}

  private final Pass pass;
  private final List<Batch> waiting = new ArrayList<>();

  /** Oldest first, so that a merge's ties keep their order. */
  private final List<Run> runs = new ArrayList<>();

  private long waitingBytes;

  MarkSort(Pass pass) {
    this.pass = pass;
  }

  void add(Batch marked) throws IOException {
    waiting.add(marked);
    waitingBytes += marked.bytes();
    if (waitingBytes >= pass.context().batchBytes()) {
      flush();
    }
  }

  /** Returns all the rows, without their last column. */
  Tape finish() throws IOException {
    flush();
    return runs.size() == 1 ? runs.get(0).tape() : merge(runs);
  }

  private Tape merge(List<Run> some) throws IOException {
    Tape merged = pass.tape();
    pass.merge(some.stream().map(Run::tape).toList(), merged::add);
    merged.flush();
    return merged;
  }

  private void flush() throws IOException {
    if (waiting.isEmpty()) {
      return;
    }
    Tape tape = pass.tape();
    tape.add(sorted(Batch.concatenate(waiting)));
    tape.flush();
    waiting.clear();
    waitingBytes = 0;
    runs.add(new Run(tape, 0));
    for (int merges = 0; canMerge(merges); merges++) {
      List<Run> newest = runs.subList(runs.size() - MERGED_AT_ONCE, runs.size());
      Tape merged = merge(newest);
      newest.clear();
      runs.add(new Run(merged, merges + 1));
    }
  }

  private boolean canMerge(int merges) {
    return runs.size() >= MERGED_AT_ONCE
        && runs.get(runs.size() - MERGED_AT_ONCE).merges() == merges;
  }

  private static Batch sorted(Batch marked) {
    int last = marked.columns().size() - 1;
    LongColumn marks = (LongColumn) marked.column(last);
    int[] order =
        IntStream.range(0, marked.size())
            .boxed()
            .sorted(Comparator.comparingLong(marks::getLong))
            .mapToInt(Integer::intValue)
            .toArray();
    return marked
        .withColumns(marked.columns().subList(0, last))
        .take(order, order.length)
        .at(IntStream.of(order).mapToLong(marks::getLong).toArray());
  }
}
