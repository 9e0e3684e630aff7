package dev.millrace.api.call;

import dev.millrace.api.Surroundings;
import dev.millrace.api.foreign.ForeignFile;
import dev.millrace.api.settings.Argument;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A pipeline or workflow file that has been read, from {@link Surroundings#callee}. */
public interface Callee {
  /** Returns the name to use in messages. */
  String name();

  /** Returns whether it has actions rather than transforms. */
  boolean isWorkflow();

  /** Returns the names of the parameters that it declares, in its order. */
  Set<String> parameters();

  /** Returns it as its format has read it, if it is another tool's file. */
  Optional<ForeignFile> foreignFile();

  /** Returns a call, on the local engine, of an edited version of its {@link #foreignFile}. */
  Call callEdited(ForeignFile edited, Map<String, Argument> arguments, RowSet rows);
}
