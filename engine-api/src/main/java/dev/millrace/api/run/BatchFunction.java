package dev.millrace.api.run;

import dev.millrace.api.data.Batch;

/** One copy's work on batches. It is called on that copy's thread alone. */
@FunctionalInterface
public interface BatchFunction {
  /** Emits what follows from a batch, which is never empty. */
  void process(Batch batch) throws Exception;
}
