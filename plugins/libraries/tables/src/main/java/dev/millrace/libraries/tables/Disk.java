package dev.millrace.libraries.tables;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchCodec;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.run.Context;
import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A copy's one spill file, opened on first use, and the sizes in which it is written. */
final class Disk implements Closeable {
  private static final int BATCHES_IN_THE_BUFFER = 4;
  private static final int WORTHWHILE_BLOCK = 8 * 1024;
  private static final int FEWEST_PARTITIONS = 8;
  private static final int MOST_PARTITIONS = 64;

  private final Context context;
  private final long bufferBytes;
  private @Nullable SpillFile file;

  Disk(Context context) {
    this.context = context;
    // By the time that rows spill, a table has taken all that there is.
    long wanted = (long) BATCHES_IN_THE_BUFFER * context.batchBytes();
    bufferBytes = context.memory().tryReserve(wanted) ? wanted : context.batchBytes();
  }

  Context context() {
    return context;
  }

  /** Returns the bytes of rows that may wait to be written. */
  long bufferBytes() {
    return bufferBytes;
  }

  int partitions() {
    return (int)
        Math.max(FEWEST_PARTITIONS, Math.min(MOST_PARTITIONS, bufferBytes / WORTHWHILE_BLOCK));
  }

  /** Returns the size of a block, of which a merge holds one for each partition. */
  long blockBytes() {
    return Math.max(1, 2 * bufferBytes / partitions());
  }

  /** Writes a block, and returns its address. */
  long write(Batch batch) throws IOException {
    if (file == null) {
      file = context.spillFile();
    }
    long address = file.size();
    BatchCodec.append(file, batch);
    return address;
  }

  Batch read(long address) throws IOException {
    context.checkCancelled();
    return BatchCodec.read(Objects.requireNonNull(file), address).batch();
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
