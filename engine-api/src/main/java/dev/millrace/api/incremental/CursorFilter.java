package dev.millrace.api.incremental;

import dev.millrace.api.data.Batch;
import dev.millrace.api.run.Context;
import java.io.Closeable;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Drops the rows that earlier runs took, and works out the next position. On one thread, a source
 * asks for at least the rows from the {@link #lowerBound} up and those with a null cursor, in any
 * order, puts them through {@link #take}, calls {@link #finish}, and closes it. Rows are known
 * again by their values, so it fills every field, whatever {@link Context#isUsed} says.
 *
 * <p>Text that spells times compares as times. Unless the user sets a look-back, that of times is
 * 10 minutes. A time in the future never becomes the position, since the rows that come before it
 * would be lost: its row is remembered, as one with a null is.
 */
public interface CursorFilter extends Closeable {
  /** Returns the lowest value that a new row can have, of the cursor's type. */
  Optional<Object> lowerBound();

  /** Returns the lower bound as a time, if the cursor holds times or text that spells them. */
  Optional<Instant> lowerTime();

  /** Returns whether no row at the lower bound itself is new, as after the user has set it. */
  boolean isBoundTaken();

  /**
   * Before the first row, says how far behind the highest cursor a row may be that has not yet
   * committed. The next run looks that much further back than it would, unless the look-back is set
   * to 0.
   *
   * @param count the same for a cursor of numbers
   */
  void allowForLateCommits(Duration time, long count);

  /** Before the first row, says that the cursor is a key that a new row may get after a delete. */
  void allowForReusedKeys();

  /** Fails if two values of a cursor of text hold numbers that their widths put out of order. */
  void checkWidths(String one, String other);

  /** Returns those of some rows that no run has taken, which may be none. */
  Batch take(Batch batch);

  /**
   * For a source that compares a cursor of text by its own rules, takes two of the values that it
   * has from the lower bound up.
   *
   * @param sample any, such as the lowest
   * @param value the highest
   * @return whether the source's order holds, so that it calls {@link #takeAsOrdered} in place of
   *     {@link #take}; false if the text spells times
   */
  boolean followOrderUpTo(@Nullable String sample, @Nullable String value);

  /**
   * Like {@link #take}, for rows that the source has found to be within the bounds.
   *
   * @param atHighest by row, whether it holds the cursor equal to the highest
   */
  Batch takeAsOrdered(Batch batch, IntPredicate atHighest);

  /** Returns whether no run has yet met a record that cannot be made into a row. */
  boolean isNewReject(String record);

  /**
   * After the last row, returns whether the cursor counts, and the source had nothing as high as
   * the position. A source that can should then see whether it {@link #knows} its highest rows.
   */
  boolean mayHaveGoneBack();

  /** Returns whether any of some rows was among the last that earlier runs saw. */
  boolean knows(Batch batch);

  /** After the last row, hands the new position to the engine. */
  void finish() throws Exception;
}
