package dev.millrace.transforms.sort;

import dev.millrace.api.run.Context;
import dev.millrace.api.run.Memory;

/**
 * The memory that one copy may use: what the budget lends, or a batch's worth if that is more, so
 * that the sort moves on even when the budget lends nothing.
 */
final class Allowance {
  private static final int LARGEST_BUFFER = 128 * 1024;
  private static final int SMALLEST_BUFFER = 64;
  private static final int BUFFERS_IN_A_BATCH = 8;

  private final Memory memory;
  private final int batchBytes;
  private long reserved;

  Allowance(Context context) {
    this.memory = context.memory();
    this.batchBytes = context.batchBytes();
  }

  /** Returns the size of a file buffer or a first page. Several fit whatever the budget says. */
  int bufferBytes() {
    return Math.max(SMALLEST_BUFFER, Math.min(LARGEST_BUFFER, batchBytes / BUFFERS_IN_A_BATCH));
  }

  /** Returns whether the copy may hold this many bytes in all, reserving more if it has to. */
  boolean covers(long bytes) {
    // The extra is for the way out: the buffer of a run, or the rows of a batch being unpacked.
    long wanted = bytes + batchBytes;
    if (wanted > reserved && memory.tryReserve(wanted - reserved)) {
      reserved = wanted;
    }
    return wanted <= reserved || bytes <= batchBytes;
  }

  /** Gives back what is reserved beyond the bytes that the copy now holds. */
  void shrinkTo(long bytes) {
    long kept = Math.min(reserved, bytes + batchBytes);
    memory.release(reserved - kept);
    reserved = kept;
  }
}
