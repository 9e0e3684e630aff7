package dev.millrace.hop.scripts.languages;

import dev.millrace.hop.scripts.rhino.Hosts;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a script knows as {@code transform}. */
public final class ScriptOwner extends Hosts.Logging {
  private final Consumer<@Nullable Object[]> rows;

  ScriptOwner(Map<String, String> variables, Consumer<@Nullable Object[]> rows) {
    super(thatAreSet(variables), System.err::println);
    this.rows = rows;
  }

  /** Gives a row, which has the output's fields. */
  public void putRow(Hosts.RowMeta layout, @Nullable Object[] row) {
    rows.accept(row);
  }
}
