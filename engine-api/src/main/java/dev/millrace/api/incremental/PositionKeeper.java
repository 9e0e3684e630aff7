package dev.millrace.api.incremental;

import dev.millrace.api.Planning;
import dev.millrace.api.run.Context;
import java.util.Optional;

/**
 * Keeps one source's position from run to run. The source gets it from {@link
 * Planning#keepsPosition}, and uses it in the run: first {@link #last}, then its rows, then {@link
 * #move}. Any of the source's copies may call it, each with its own context.
 *
 * <p>The engine sees to the rest. In a run that commits, the source is never stopped early, and is
 * given no {@linkplain Context#filters filters}. A pipeline in which a limit could keep its rows
 * from the outputs is refused.
 */
public interface PositionKeeper {
  /**
   * While planning, returns what {@link #last} is likely to give, for a source whose fields depend
   * on it. If that proves wrong by the time that the run has its turn, the pipeline is planned
   * again. The source should still compare the two, since a program may start a run without that
   * step.
   */
  Optional<Position> expected();

  /**
   * While planning, says what a source with a cursor takes its rows from. Another pipeline that
   * would append the same rows to the same output is then stopped, however it words its source.
   *
   * @param table is equal for all sources that read the same table
   * @param condition what may leave some of its rows out, or empty text
   */
  default void readsFrom(String table, String condition) {}

  /**
   * Returns where the last run that succeeded left off, or nothing if the source starts from the
   * beginning. The run has its turn by now, so no other can move it. Each call gives the same.
   */
  Optional<Position> last(Context context) throws Exception;

  /**
   * Hands over the position that stands for all that the source gives in this run, and gave before.
   * It is kept only if the run succeeds, and never in a preview or a test, so it may come before
   * the last row is emitted. A later call replaces it. With no call, the last position stays.
   */
  void move(Position next, Context context) throws Exception;

  /**
   * In the run, returns whether the pipeline has a table that would hold a row twice if it were
   * given twice.
   */
  boolean feedsAppend();

  /** In the run, returns whether the rows go to tables, and each finds a row by its key. */
  boolean feedsOnlyMerges();
}
