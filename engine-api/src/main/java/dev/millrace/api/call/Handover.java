package dev.millrace.api.call;

import dev.millrace.api.settings.Argument;
import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline, a workflow or an action hands on. Closing it frees the rows.
 *
 * @param values parameters, by name
 * @param rows null if it hands on none
 * @param reach for the values that go further than the workflow that gets them
 */
public record Handover(
    Map<String, Argument> values, @Nullable RowSet rows, Map<String, Reach> reach)
    implements Closeable {
  /** No values and no rows. */
  public static final Handover NOTHING = new Handover(Map.of(), null);

  /** Makes one whose values stay in the workflow that gets them. */
  public Handover(Map<String, Argument> values, @Nullable RowSet rows) {
    this(values, rows, Map.of());
  }

  /** Returns some values that all go equally far. */
  public static Handover of(Map<String, Argument> values, Reach reach) {
    Map<String, Reach> each = new LinkedHashMap<>();
    values.keySet().forEach(name -> each.put(name, reach));
    return new Handover(values, null, each);
  }

  /** Returns its values, with other rows. */
  public Handover withRows(@Nullable RowSet other) {
    return new Handover(values, other, reach);
  }

  /** Returns it with a later one, whose values and rows win. It closes nothing. */
  public Handover then(Handover later) {
    Map<String, Argument> allValues = new LinkedHashMap<>(values);
    allValues.putAll(later.values);
    Map<String, Reach> allReach = new LinkedHashMap<>(reach);
    allReach.keySet().removeAll(later.values.keySet());
    allReach.putAll(later.reach);
    return new Handover(allValues, later.rows == null ? rows : later.rows, allReach);
  }

  /** Returns the values that whoever gets this hands on to its own caller. */
  public Handover outward() {
    Map<String, Argument> leaving = new LinkedHashMap<>(values);
    leaving.keySet().removeIf(name -> reach.getOrDefault(name, Reach.WORKFLOW) == Reach.WORKFLOW);
    Map<String, Reach> further = new LinkedHashMap<>(reach);
    further.values().removeIf(each -> each != Reach.ROOT);
    return new Handover(leaving, null, further);
  }

  @Override
  public void close() throws IOException {
    if (rows != null) {
      rows.close();
    }
  }
}
