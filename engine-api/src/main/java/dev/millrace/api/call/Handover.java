package dev.millrace.api.call;

import dev.millrace.api.settings.Argument;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline or an action hands on. Closing it frees the rows.
 *
 * @param values parameters, by name
 * @param rows null if it hands on none
 */
public record Handover(Map<String, Argument> values, @Nullable RowSet rows) implements Closeable {
  /** No values and no rows. */
  public static final Handover NOTHING = new Handover(Map.of(), null);

  @Override
  public void close() throws IOException {
    if (rows != null) {
      rows.close();
    }
  }
}
