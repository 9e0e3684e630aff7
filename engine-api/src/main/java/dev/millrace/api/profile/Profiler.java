package dev.millrace.api.profile;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pf4j.ExtensionPoint;

/**
 * Describes rows in one pass and bounded memory. The engine asks for the one called {@link #NAME}.
 */
public interface Profiler extends ExtensionPoint {
  /** The name in its {@link dev.millrace.api.ExtensionOf}. */
  String NAME = "columns";

  /** Takes the rows of one output, on one thread at a time. */
  interface Pass {
    /**
     * Takes the next rows.
     *
     * @param files each row's file, if that is worth telling
     * @param lines each row's line, if that is known
     */
    void add(
        int rows, List<ColumnCandidate> columns, @Nullable Column files, @Nullable Column lines);

    /**
     * Returns what the rows held.
     *
     * @param keys for each field, that of its candidate
     */
    TableProfile finish(List<Field> fields, List<?> keys);
  }

  /**
   * Starts on some rows.
   *
   * @param settings those that the user gave the input: text, and lists and maps of it. A {@code
   *     format} among the {@code fields} says how a column of text writes its times.
   * @param commonest how many of each column's commonest values to list
   */
  Pass start(Map<String, Object> settings, int commonest);
}
