package dev.millrace.api.run;

import org.jspecify.annotations.Nullable;

/**
 * Work that one serial step cuts into ordered pieces, which copies take as they come free. Rows
 * leave in the order of the splits.
 *
 * @param <S> a split. A source's is a record of plain values, so that it could be read elsewhere.
 */
public interface Splits<S> {
  /** Starts the serial step, once. The result is closed at the end if it is AutoCloseable. */
  Splitter<S> splitter(Context context) throws Exception;

  /** Starts one copy. The result is closed at the end if it is AutoCloseable. */
  Reader<S> reader(Context context) throws Exception;

  /** Returns into how many sections, such as files, the serial step of a source can be divided. */
  default int sections() {
    return 1;
  }

  /** Returns the work of the {@link #sections} from one up to, and not including, another. */
  default Splits<S> sections(int from, int to) {
    return this;
  }

  /**
   * Returns a split as it should be sent to another machine: without data that can be read there.
   */
  default S portable(S split) {
    return split;
  }

  /**
   * Finds splits. Copies call it one at a time, so it needs no locks.
   *
   * @param <S> a split
   */
  @FunctionalInterface
  interface Splitter<S> {
    /**
     * Returns the next split, or null after the last. It may read inputs, and may not emit. A
     * failure here is reported only if no earlier split fails.
     *
     * @param context that of the calling copy, for this call only
     */
    @Nullable S next(Context context) throws Exception;
  }

  /**
   * Turns splits into rows, on one copy's thread.
   *
   * @param <S> a split
   */
  @FunctionalInterface
  interface Reader<S> {
    /** Emits all the rows of a split. */
    void read(S split) throws Exception;
  }
}
