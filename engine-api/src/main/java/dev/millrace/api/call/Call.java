package dev.millrace.api.call;

import dev.millrace.api.Surroundings;
import dev.millrace.api.settings.Argument;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a file.
 *
 * @param callee the file
 * @param arguments values for its parameters
 * @param rows what a pipeline gets from its {@link Caller}, or a workflow starts with, if anything
 * @param engine what runs a pipeline, such as {@code local}; null for the run's own choice
 */
public record Call(
    Callee callee,
    Map<String, Argument> arguments,
    @Nullable RowSet rows,
    @Nullable String engine) {
  /** Takes {@link RowSet#NONE} for no rows. */
  public Call {
    rows = RowSet.NONE.equals(rows) ? null : rows;
  }

  /**
   * Returns the arguments of a call: some that are given and, if it inherits, the caller's other
   * parameters. One that holds only a reference to itself has no value to pass on.
   */
  public static Map<String, Argument> arguments(
      Map<String, Argument> given, boolean inherits, Surroundings caller) {
    Map<String, Argument> all = new LinkedHashMap<>(inherits ? caller.inheritance() : Map.of());
    all.entrySet().removeIf(each -> each.getValue().text().equals("${" + each.getKey() + "}"));
    given.forEach((name, value) -> all.put(name, inherits ? value.asInherited() : value));
    return all;
  }

  /** Makes a call that leaves the engine to the run. */
  public Call(Callee callee, Map<String, Argument> arguments, @Nullable RowSet rows) {
    this(callee, arguments, rows, null);
  }

  /** Makes a call that gives no rows. */
  public Call(Callee callee, Map<String, Argument> arguments) {
    this(callee, arguments, null);
  }
}
