package dev.millrace.api.incremental;

import dev.millrace.api.Planning;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Context;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A field by which a source finds its new rows. A source gets one from {@link Planning#cursor}, and
 * in each run opens a filter for what it fetches.
 */
public interface Cursor {
  /** Returns the cursor's field. */
  Field field();

  /** Returns what the user has set. */
  Incremental settings();

  /** While planning, returns the {@link CursorFilter#lowerBound} that follows from a position. */
  Optional<Object> lowerBoundAfter(@Nullable Position position);

  /** In the run, reads the last position, and returns a filter that goes on from it. */
  CursorFilter open(Context context) throws Exception;
}
