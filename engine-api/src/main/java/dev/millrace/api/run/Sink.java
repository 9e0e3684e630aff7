package dev.millrace.api.run;

import dev.millrace.api.data.Batch;

/**
 * An output: copies encode batches at the same time, and one writer gets the results in order. To
 * publish nothing unless the run succeeds, write through {@link Context#create} or a {@link
 * Transaction}.
 *
 * @param <C> an encoded batch
 */
public interface Sink<C> {
  /** Starts one copy. The result is closed at the end if it is AutoCloseable. */
  Encoder<C> encoder(Context context) throws Exception;

  /**
   * Starts the writer, once, even if no row comes. The result is closed at the end if it is
   * AutoCloseable.
   */
  Writer<C> writer(Context context) throws Exception;

  /**
   * Encodes batches, on one copy's thread.
   *
   * @param <C> an encoded batch
   */
  @FunctionalInterface
  interface Encoder<C> {
    /**
     * Returns the batch encoded, less the rows that it {@linkplain Context#reject(Batch, int,
     * String) rejects}. The writer may get the result much later, so it must not be a reused
     * buffer.
     */
    C encode(Batch batch) throws Exception;
  }

  /**
   * Writes encoded batches in the order of their rows, on one thread.
   *
   * @param <C> an encoded batch
   */
  @FunctionalInterface
  interface Writer<C> {
    /**
     * Writes one encoded batch, after which its rows are passed on. It may {@linkplain
     * Context#reject(Batch, int, String) reject} rows of that batch. The encoder should then leave
     * all rejecting to it, so that the earliest bad row is the one that fails the run.
     */
    void write(C encoded) throws Exception;

    /** Called after the last write, unless the run has failed. */
    default void finish() throws Exception {}
  }
}
