package dev.millrace.libraries.tables;

import dev.millrace.api.run.Memory;

/** Memory with a fixed limit. */
final class Budget implements Memory {
  private final long limit;
  long held;

  Budget(long limit) {
    this.limit = limit;
  }

  @Override
  public boolean tryReserve(long bytes) {
    boolean granted = bytes <= limit - held;
    held += granted ? bytes : 0;
    return granted;
  }

  @Override
  public void release(long bytes) {
    held -= bytes;
  }
}
