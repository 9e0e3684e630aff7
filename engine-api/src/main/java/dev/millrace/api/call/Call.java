package dev.millrace.api.call;

import dev.millrace.api.settings.Argument;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a file.
 *
 * @param callee the file
 * @param arguments values for its parameters
 * @param rows what a pipeline gets from its {@link Caller}, if anything
 */
public record Call(Callee callee, Map<String, Argument> arguments, @Nullable RowSet rows) {
  /** Makes a call that gives no rows. */
  public Call(Callee callee, Map<String, Argument> arguments) {
    this(callee, arguments, null);
  }
}
