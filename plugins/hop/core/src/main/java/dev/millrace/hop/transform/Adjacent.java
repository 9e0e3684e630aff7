package dev.millrace.hop.transform;

import static dev.millrace.hop.transform.Settings.with;
import static java.util.stream.Collectors.joining;

import dev.millrace.hop.value.HopField;
import java.util.List;
import java.util.Map;

/** Hop's groups, which are runs of adjacent rows with equal keys. */
public final class Adjacent {
  private Adjacent() {}

  /**
   * Adds an integer field that numbers the runs from 1, for {@code by} of a group or a window. Keys
   * are equal as {@link HopField#key} says. Without keys, all rows are one run.
   */
  public static Rows numbered(Rows rows, List<HopField> keys, String field) {
    String values = keys.stream().map(rows::comparable).collect(joining(", "));
    return keys.isEmpty()
        ? rows.then("calculate", with("fields", Map.of(field, "1")))
        : rows.then("window", with("fields", Map.of(field, "run_number(" + values + ")")));
  }
}
