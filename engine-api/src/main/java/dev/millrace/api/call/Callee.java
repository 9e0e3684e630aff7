package dev.millrace.api.call;

import dev.millrace.api.Surroundings;
import java.util.Set;

/** A pipeline or workflow file that has been read, from {@link Surroundings#callee}. */
public interface Callee {
  /** Returns the name to use in messages. */
  String name();

  /** Returns whether it has actions rather than transforms. */
  boolean isWorkflow();

  /** Returns the names of the parameters that it declares, in its order. */
  Set<String> parameters();
}
