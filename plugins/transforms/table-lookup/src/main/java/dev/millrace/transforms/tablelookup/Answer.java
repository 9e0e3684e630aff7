package dev.millrace.transforms.tablelookup;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the table has for one key. */
sealed interface Answer {

  /** Returns about how much memory it holds. */
  default long bytes() {
    return 0;
  }

  /** No row. */
  record None() implements Answer {}

  /** The values of the added fields. */
  record Match(List<@Nullable Object> values, long bytes) implements Answer {}

  /** Rows that differ, with nothing to pick one. */
  record Ambiguity() implements Answer {}

  /** A row with a value that its field cannot hold. */
  record Misfit(String cause) implements Answer {
    @Override
    public long bytes() {
      return 2L * cause.length();
    }
  }
}
