package dev.millrace.hop.transform;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.hop.value.HopField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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
    if (keys.isEmpty()) {
      return rows.then("calculate", with("fields", Map.of(field, "1")));
    }
    Map<String, String> before = new LinkedHashMap<>();
    List<String> changes = new ArrayList<>();
    for (HopField key : keys) {
      String name = "hop_before_" + before.size();
      before.put(name, "lag(" + key.key() + ")");
      changes.add("(" + key.key() + " is distinct from " + name + ")");
    }
    before.put("hop_row", "row_number()");
    String sum = "sum(if(hop_row = 1 or " + String.join(" or ", changes) + ", 1, 0))";
    return rows.then("window", with("fields", before))
        .then("window", with("fields", Map.of(field, sum)))
        .drop(before.keySet());
  }
}
