package dev.millrace.engine.file;

import dev.millrace.api.incremental.PositionStore;
import java.util.List;
import java.util.function.Supplier;

/**
 * The action that makes a call, as far as listed files are concerned.
 *
 * @param action its name, after those of the actions whose workflows it is in
 * @param workflow the name of its workflow's file
 * @param isOnlyTaker whether no other action can be meant to load the files that it is given
 * @param passesOn whether another action takes the rows that it hands on
 * @param isTurn whether the call is one of a loop, and so is for the row that it is given
 * @param tables those that the actions which take those rows are seen to write
 */
public record CallSite(
    List<String> action,
    String workflow,
    boolean isOnlyTaker,
    boolean passesOn,
    boolean isTurn,
    List<Supplier<List<PositionStore>>> tables) {
  /** For a call that a transform makes. */
  public static final CallSite IN_PIPELINE =
      new CallSite(List.of(), "", false, false, true, List.of());

  public CallSite inLoop() {
    return new CallSite(action, workflow, isOnlyTaker, passesOn, true, tables);
  }

  /** Returns the most rows for whose files a workflow answers itself, in place of its actions. */
  public long mostRows() {
    return isTurn ? 1 : 0;
  }
}
