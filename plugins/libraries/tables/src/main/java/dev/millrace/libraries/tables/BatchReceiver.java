package dev.millrace.libraries.tables;

import dev.millrace.api.data.Batch;
import java.io.IOException;

/** Takes batches, and may write them to disk. */
@FunctionalInterface
public interface BatchReceiver {
  /** Takes the next batch. */
  void accept(Batch batch) throws IOException;
}
