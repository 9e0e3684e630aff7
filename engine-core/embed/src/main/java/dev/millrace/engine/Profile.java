package dev.millrace.engine;

import dev.millrace.api.profile.TableProfile;
import dev.millrace.engine.metrics.RunFailure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What all the rows of one output hold.
 *
 * @param errors for each transform on the way that rejected rows which nothing on the way reads
 * @param part where an input that was not told has found its rows
 * @param failure why the rows ended early, in which case nothing is known of them
 */
public record Profile(
    TableProfile table, List<Errors> errors, Optional<String> part, Optional<RunFailure> failure) {
  /** The rows that one transform rejected, with the first few for each kind of cause. */
  public record Errors(String transform, long count, List<ErrorExample> examples) {}

  /** A rejected row. Only a source's has a file and a line. */
  public record ErrorExample(
      @Nullable String file, @Nullable Long line, String text, String cause) {}

  /**
   * What is asked for.
   *
   * @param commonest how many of each column's commonest values to list
   * @param settings see {@link Profiler#start}
   * @param originFields how many fields at the end are no columns: one for each row's line, or two
   *     for its file and its line
   * @param ofLoneInput whether the pipeline is only an input, which may then feed the profile while
   *     it finds its fields, and so read its data once
   */
  public record Request(
      int commonest, Map<String, Object> settings, int originFields, boolean ofLoneInput) {
    /** Asks about any output of any pipeline. */
    public Request(int commonest) {
      this(commonest, Map.of(), 0, false);
    }
  }

  public long errorCount() {
    return errors.stream().mapToLong(Errors::count).sum();
  }
}
