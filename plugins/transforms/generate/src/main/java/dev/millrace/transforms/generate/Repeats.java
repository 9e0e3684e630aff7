package dev.millrace.transforms.generate;

import dev.millrace.api.data.Batch;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Splits;
import org.jspecify.annotations.Nullable;

/** Repeats one row. A split is the number of rows in a batch. */
record Repeats(Batch row, long total) implements Splits<Integer> {
  @Override
  public Splitter<Integer> splitter(Context context) {
    long rowBytes = Math.max(1, repeated(2).bytes() - repeated(1).bytes());
    long most = Math.max(1, Math.min(context.batchRows(), context.batchBytes() / rowBytes));
    return new Splitter<>() {
      private long made;

      @Override
      public @Nullable Integer next(Context caller) {
        int count = (int) Math.min(most, total - made);
        made += count;
        caller.progress(total == 0 ? 1 : (double) made / total);
        return count == 0 ? null : count;
      }
    };
  }

  @Override
  public Reader<Integer> reader(Context context) {
    return new Reader<>() {
      // Batches never change, so one can be emitted again and again.
      private Batch batch = row;

      @Override
      public void read(Integer count) {
        if (batch.size() != count) {
          batch = repeated(count);
        }
        context.emit(batch);
      }
    };
  }

  private Batch repeated(int count) {
    return row.take(new int[count], count);
  }
}
