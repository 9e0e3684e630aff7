package dev.millrace.hop.transform;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes an item of {@code hop-columns}, which finds and converts a field only when it runs. */
public final class ColumnChoice {
  private ColumnChoice() {}

  /**
   * Returns one.
   *
   * @param as its new name, or empty text
   * @param type null if it stays, and the format then counts for nothing
   */
  public static Object of(String name, String as, @Nullable HopType type, Format format) {
    Map<String, Object> item = with("name", name, "as", as.isEmpty() ? null : as, "type", type);
    if (type != null) {
      item.putAll(
          with(
              "mask", format.mask().isEmpty() ? null : format.mask(),
              "length", format.length() == -1 ? null : format.length(),
              "precision", format.precision() == -1 ? null : format.precision(),
              "symbols", format.symbols().isEmpty() ? null : format.symbols()));
    }
    return item.size() == 1 ? name : item;
  }
}
