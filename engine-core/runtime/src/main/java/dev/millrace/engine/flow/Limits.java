package dev.millrace.engine.flow;

import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.ResolvedPlan;

/**
 * How a run's memory is divided between rows on the move and rows that transforms hold.
 *
 * @param heldBytes the budget that transforms reserve from
 */
public record Limits(int batchRows, int batchBytes, int queueBatches, long heldBytes) {
  private static final int BATCHES_IN_A_QUEUE = 4;
  private static final int LEAST_BATCH_BYTES = 2 << 10;

  /** Leaves a batch of narrow rows room for the fields that transforms add. */
  private static final int LEAST_ROW_BYTES = 32;

  /** What the engine and its plugins take before any row moves, with room to spare. */
  private static final int ENGINE_BYTES = 8 << 20;

  /** Returns the bytes that rows may take in a heap. The collector needs as much again. */
  public static long memoryIn(long heap) {
    return Math.max(heap / 8, (heap - ENGINE_BYTES) / 2);
  }

  /** Shrinks batches until all that can be on the move at once take a quarter of the memory. */
  public static Limits of(
      ResolvedPlan plan, long memory, int mostRows, int mostBytes, int queueBatches) {
    long batches = 0;
    for (PlannedTransform transform : plan.transforms()) {
      // A copy holds a batch and its result; among several, it also has queues before and after it.
      int copies = sizedCopies(transform);
      batches += copies * (copies == 1 ? 2L : 2L + BATCHES_IN_A_QUEUE);
      for (PlannedInput input : transform.inputs()) {
        batches += input.hops().size() * (BATCHES_IN_A_QUEUE + 1L);
      }
    }
    int bytes = (int) Math.min(mostBytes, Math.max(LEAST_BATCH_BYTES, memory / 4 / batches));
    int rows = Math.min(mostRows, Math.max(1, bytes / LEAST_ROW_BYTES));
    return new Limits(rows, bytes, queueBatches, Math.max(memory / 2, memory - batches * bytes));
  }

  /** Returns the bytes that may wait to be put in order, for a transform's copies together. */
  public long windowBytes(PlannedTransform transform) {
    return queueBytes() * sizedCopies(transform);
  }

  /** Copies that are added beyond the cores only wait, and so take few rows at a time. */
  private static int sizedCopies(PlannedTransform transform) {
    return transform.isTuned()
        ? Math.max(2, Runtime.getRuntime().availableProcessors())
        : transform.copies();
  }

  /** Returns these limits for a queue that must build no backlog. */
  public Limits withShortQueues() {
    return new Limits(batchRows, batchBytes, 1, heldBytes);
  }

  /** Returns the bytes at which a queue is full. */
  public long queueBytes() {
    return (long) BATCHES_IN_A_QUEUE * batchBytes;
  }
}
