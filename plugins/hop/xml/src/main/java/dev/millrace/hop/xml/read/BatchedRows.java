package dev.millrace.hop.xml.read;

import dev.millrace.api.Output;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.run.Context;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives rows to an output in batches. */
final class BatchedRows {
  private final Context context;
  private final Output output;
  private final BatchBuilder batch;

  BatchedRows(Context context, Output output) {
    this.context = context;
    this.output = output;
    batch = new BatchBuilder(output.fields());
  }

  void add(List<@Nullable Object> start, List<? extends @Nullable Object> rest) {
    List<@Nullable Object> whole = new ArrayList<>(start);
    whole.addAll(rest);
    batch.add(whole);
    if (batch.size() >= context.batchRows() || batch.bytes() >= context.batchBytes()) {
      flush();
    }
  }

  void flush() {
    if (batch.size() > 0) {
      context.emit(output, batch.build());
    }
  }
}
