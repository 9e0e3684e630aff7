package dev.millrace.engine.workflow;

import dev.millrace.api.call.Handover;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.engine.metrics.Checkpoint;
import dev.millrace.engine.metrics.WorkflowReport.Restart;
import dev.millrace.engine.workflow.Restarts.Turn;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a run that has stopped could start again, which committed work that can leave out, and
 * which it would repeat.
 */
final class Recovery {
  private final Restarts run;
  private final CheckedWorkflow workflow;
  private final RestartPoint failed;
  private final RestartPoint start;

  /** The actions that a run from the start may come to. */
  private final Set<String> ahead;

  private final Checkpoint fromStart;
  private Restart.Reason reason = Restart.Reason.STOPPED;

  Recovery(Restarts run, RestartPoint failed) {
    this.run = run;
    this.failed = failed;
    workflow = run.workflow;
    RestartPoint point = failed;
    for (RestartPoint back = stepBack(point); back != null; back = stepBack(point)) {
      reason = point.listedBy() == null ? Restart.Reason.ROWS : Restart.Reason.LIST;
      point = back;
    }
    start = point;
    ahead = workflow.routes.aheadOf(start.action(), this::mayBranchAgain);
    fromStart = checkpoint(start.turn());
  }

  /**
   * Neither the rest of a list nor rows are kept, so a restart goes back to the action that has the
   * list, and to the first whose rows are still needed.
   */
  private @Nullable RestartPoint stepBack(RestartPoint point) {
    if (point.listedBy() != null) {
      return point.listedBy();
    }
    for (String giver : run.workflow.giversBefore(point)) {
      RestartPoint given = run.points.get(giver);
      if (given != null && given.turn() < point.turn()) {
        return given;
      }
    }
    return null;
  }

  private Turn turnOf(String action) {
    return run.turns.getOrDefault(action, Restarts.NEVER);
  }

  /** The failure is taken to be mended, but other actions may take their on-failure as they did. */
  private boolean mayBranchAgain(String action) {
    Turn turn = turnOf(action);
    return turn.detour() > 0
        && (turn.detour() < failed.turn()
            || turn.start() > failed.turn()
            || turn.outcome() != ActionReport.Outcome.FAILED);
  }

  Restart restart() {
    Map<String, Argument> values = workflow.defaultsSkippedBy(start.action());
    values.putAll(start.values());
    Set<String> repeats = new LinkedHashSet<>(fromStart.repeats());
    if (reason != Restart.Reason.LIST) {
      run.turns.forEach(
          (action, turn) -> {
            if (turn.changed() >= start.turn() && ahead.contains(action)) {
              repeats.add(action);
            }
          });
    }
    return new Restart(start.action(), values, reason, List.copyOf(repeats));
  }

  /** Returns where another attempt in this process goes on, if one can. */
  @Nullable WorkflowStart retry(Handover outward) {
    Restart restart = restart();
    return restart.repeats().isEmpty() && fromStart.undoneBy().isEmpty()
        ? new WorkflowStart(
            start.action(),
            restart.values(),
            outward,
            fromStart.entries(),
            run.hasWorkedBy(failed.turn()))
        : null;
  }

  /** Another process can start a nested workflow only at its beginning. */
  Checkpoint checkpoint(boolean nested) {
    return nested ? checkpoint(1) : fromStart;
  }

  private Checkpoint checkpoint(long from) {
    DoneWork done = new DoneWork(run.earlier.entries());
    List<String> skips = new ArrayList<>();
    List<String> repeats = new ArrayList<>();
    List<String> undoneBy = new ArrayList<>();
    boolean leavesOutWork = run.hasWorkedBy(failed.turn()) || !done.entries().isEmpty();
    run.turns.forEach(
        (action, turn) -> {
          boolean loops = turn.previous() >= from;
          if (turn.start() > failed.turn()) {
            // It ran after the failure, so without what the failed action is yet to do.
            boolean again = ahead.contains(action) || (loops && turn.previous() <= failed.turn());
            if (turn.changed() >= from && again) {
              repeats.add(action);
            } else if (turn.changedData() > failed.turn() && leavesOutWork) {
              undoneBy.add(action);
            }
          } else if (turn.detour() >= from && hasWorkBetween(turn.detour(), Long.MAX_VALUE)) {
            if (loops) {
              repeats.add(action);
            } else {
              boolean no = turn.outcome() == ActionReport.Outcome.FALSE;
              done.add(action, no ? CallLog.BRANCHED : CallLog.FORGIVEN);
            }
          } else if (turn.number() >= from) {
            turn.undoneBy().forEach(handler -> undoneBy.add(action + "/" + handler));
            boolean changed = turn.changed() >= from;
            if (changed && (loops || turn.repeats())) {
              repeats.add(action);
            }
            // A message on the way from a test's "no" to the failure is sent again if that recurs.
            if (!loops && !turn.entries().isEmpty() && (changed || turn.start() < failed.turn())) {
              done.add(action, turn.entries());
              skips.add(action);
            }
          }
        });
    noteRows(from, done);
    return new Checkpoint(done.entries(), skips, repeats, undoneBy);
  }

  /** Notes the rows that are asked for again, if work lies between their giver and their taker. */
  private void noteRows(long from, DoneWork done) {
    for (String taker : workflow.routes.names()) {
      List<String> entries = done.of(taker);
      Turn turn = turnOf(taker);
      boolean begun = turn.number() >= from && turn.start() <= failed.turn();
      if (List.of(DoneWork.WHOLE, CallLog.BRANCHED, CallLog.FORGIVEN).contains(entries)) {
        continue;
      }
      for (String giver : giversOf(taker)) {
        // A caller may ask for its rows again, whatever the start here is.
        long given = turnOf(giver).number();
        boolean mayBeUsedUp =
            isOutsideBranch(giver)
                || ((given >= from || giver.equals(Handovers.CALLER))
                    && hasWorkBetween(given, begun ? turn.number() : Long.MAX_VALUE));
        if (mayBeUsedUp && run.digests.note(taker, giver) && begun) {
          done.add(taker, turn.expected());
        }
      }
    }
    done.add(RowDigests.PART, run.digests.entries());
  }

  /** Nothing here tells what the other branches have done with such an action's rows. */
  private boolean isOutsideBranch(String giver) {
    return workflow.outerValues != null && !workflow.definition.runs(giver);
  }

  private Set<String> giversOf(String taker) {
    Set<String> givers = new LinkedHashSet<>(workflow.takenBy(taker));
    if (givers.contains(Handovers.LATEST)) {
      givers.addAll(run.turns.keySet());
      givers.add(workflow.outerValues == null ? Handovers.CALLER : workflow.outerValues.latest());
    }
    return givers;
  }

  /** Returns whether a turn between two others has done work, up to the failure. */
  private boolean hasWorkBetween(long after, long before) {
    return run.turns.values().stream()
        .anyMatch(
            turn ->
                turn.start() <= failed.turn() && turn.worked() > after && turn.worked() < before);
  }
}
