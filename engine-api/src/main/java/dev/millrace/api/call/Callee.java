package dev.millrace.api.call;

import dev.millrace.api.Surroundings;
import dev.millrace.api.settings.Argument;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A pipeline or workflow file that has been read, from {@link Surroundings#callee}. */
public interface Callee {
  /** Returns the name to use in messages. */
  String name();

  /** Returns whether it has actions rather than transforms. */
  boolean isWorkflow();

  /** Returns the names of the parameters that it declares, in its order. */
  Set<String> parameters();

  /**
   * Runs it to its end for a transform, apart from that one's run: it commits on its own, whatever
   * happens then. Never call this in a dry run. The caller closes the result.
   *
   * @param log hears what a workflow's actions say
   * @throws CallFailure if it is refused or fails
   */
  Handover runApart(Map<String, Argument> arguments, @Nullable RowSet rows, Consumer<String> log);
}
