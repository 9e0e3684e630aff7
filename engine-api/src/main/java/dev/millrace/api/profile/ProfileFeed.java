package dev.millrace.api.profile;

import dev.millrace.api.Planning;
import dev.millrace.api.file.InputFiles;
import dev.millrace.api.run.Failure;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Takes an input's rows while it is planned, from the pass in which it finds its fields, so that a
 * profile needs no other. The input then gives no rows in the run. It calls on one thread at a
 * time, in the order of the rows.
 */
public interface ProfileFeed {
  /** Returns the one that waits for the rows of some files, or null if a run should read them. */
  static @Nullable ProfileFeed of(Planning planning, InputFiles found) {
    Object shared = planning.runScope().shared(ProfileFeed.class, Object.class, Object::new);
    return shared instanceof ProfileFeed feed && found.earlierFields().isEmpty() ? feed : null;
  }

  /** Returns how many rows to give at once, if there are so many candidates. */
  static int rowsAtOnce(int candidates) {
    return Math.max(1, Math.min(4096, (1 << 17) / (candidates + 1)));
  }

  /**
   * Some rows of one file.
   *
   * @param faults the cause for each bad one, whose values count for nothing
   * @param text gives a bad one as it stands in the file
   */
  record Rows(
      String file,
      int size,
      IntToLongFunction line,
      Map<Integer, String> faults,
      IntFunction<String> text) {}

  /**
   * Starts on the rows at a value that the input has found for its {@link InputFormat#partSetting}.
   * Whatever it has given before counts for nothing, so it may start on a guess.
   */
  void startPart(String part);

  /** Takes the next rows. */
  void add(Rows rows, List<ColumnCandidate> columns);

  /** Notes what would have failed the run. The first such failure fails the profile. */
  void fail(Failure failure);

  /**
   * After the last row, takes the key of the candidate that each field has turned out to be. The
   * fields that an {@code origin} adds after them need none, since {@link Rows} has their values.
   */
  void end(List<?> keys);
}
