package dev.millrace.engine.workflow;

import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.engine.metrics.Checkpoint;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers enough of a run for a {@link Recovery}. */
final class Restarts {
  /**
   * An action's last turn. Turns go by their numbers, and 0 stands for none.
   *
   * @param previous its turn before that one
   * @param changed its last turn that changed something, or saw something that must not be asked
   *     again
   * @param worked its last turn that did more than to look or wait
   * @param changedData its last turn that did more than to look, wait or notify
   * @param detour its last turn that did not succeed
   * @param start the turn at which a restart for a failure of this one would start
   * @param repeats whether it has done more than the entries tell
   * @param expected see {@link CallLog#expectedEntries}
   * @param undoneBy see {@link CallLog#undoneBy}
   */
  record Turn(
      long number,
      long previous,
      long changed,
      long worked,
      long changedData,
      long detour,
      long start,
      ActionReport.Outcome outcome,
      List<String> entries,
      boolean repeats,
      List<String> expected,
      List<String> undoneBy) {}

  static final Turn NEVER =
      new Turn(
          0,
          0,
          0,
          0,
          0,
          0,
          0,
          ActionReport.Outcome.RUNNING,
          List.of(),
          false,
          List.of(),
          List.of());

  final CheckedWorkflow workflow;
  final Map<String, RestartPoint> points = new HashMap<>();
  final Map<String, Turn> turns = new LinkedHashMap<>();

  /** What the run that this one resumes had done, and this one has not come to yet. */
  final DoneWork earlier;

  final RowDigests digests;

  private final Handovers handovers;
  private long count;
  private boolean anyChange;
  private boolean anyDataChange;

  /** The start of the first turn that did work: 0 if that was before this run. */
  private long firstWork = Long.MAX_VALUE;

  /** The test whose "no" has led here, if nothing has been changed since. It is asked again. */
  private @Nullable RestartPoint branch;

  /** The last action from which a start would go on just as this run does. */
  private @Nullable RestartPoint outsideLists;

  Restarts(CheckedWorkflow workflow, Handovers handovers, boolean nested) {
    this.workflow = workflow;
    this.handovers = handovers;
    earlier = new DoneWork(workflow.start.done());
    digests = new RowDigests(workflow, handovers, earlier.take(RowDigests.PART));
    if (workflow.start.afterWork() || (!nested && workflow.skipsActions())) {
      firstWork = 0;
    }
  }

  /**
   * Notes that an action is about to run, and returns where to start again if it fails.
   *
   * @param inList see {@link ActionQueue#isInList}
   */
  RestartPoint before(String action, boolean inList) {
    RestartPoint now =
        new RestartPoint(
            action,
            handovers.valuesSet(),
            ++count,
            handovers.latest(),
            inList ? outsideLists : null);
    if (!inList) {
      outsideLists = now;
    }
    points.put(action, now);
    return branch == null ? now : branch;
  }

  /** Returns the log for an action that is about to run. */
  CallLog callsOf(String action) {
    return new CallLog(earlier.take(action), hasWorkedBy(count), digests.objection(action));
  }

  void after(Execution execution, ActionReport.Outcome outcome, RestartPoint start) {
    String action = execution.action.name();
    boolean succeeded = outcome == ActionReport.Outcome.SUCCEEDED;
    boolean changed = execution.changedSomething();
    anyChange |= changed;
    anyDataChange |= execution.changedData();
    if (outcome == ActionReport.Outcome.FALSE) {
      branch = points.get(action);
    } else if (changed || !succeeded) {
      branch = null;
    }
    List<String> entries = execution.calls.entries();
    boolean repeats = execution.calls.repeats();
    if (succeeded) {
      digests.forget(action);
      // What it hands on is not saved, so it would have to run again for that.
      repeats = changed && execution.handedOn;
      entries =
          (changed || execution.notified()) && !execution.handedOn ? DoneWork.WHOLE : List.of();
    }
    boolean worked = repeats || (changed && !entries.isEmpty() && !execution.observes());
    if (worked) {
      firstWork = Math.min(firstWork, start.turn());
    }
    Turn last = turns.getOrDefault(action, NEVER);
    turns.put(
        action,
        new Turn(
            count,
            last.number(),
            changed || repeats ? count : last.changed(),
            worked ? count : last.worked(),
            execution.changedData() ? count : last.changedData(),
            succeeded ? last.detour() : count,
            start.turn(),
            outcome,
            entries,
            repeats,
            execution.calls.expectedEntries(),
            succeeded ? List.of() : execution.calls.undoneBy()));
  }

  boolean anyChange() {
    return anyChange;
  }

  /** See {@link CallResult#changedData}. */
  boolean anyDataChange() {
    return anyDataChange;
  }

  /** Returns whether any work was done up to a turn, or before this run. */
  boolean hasWorkedBy(long turn) {
    return firstWork <= turn;
  }

  /** Returns what the actions of a run that has succeeded have done, each on its own. */
  Checkpoint atEnd(String last) {
    return at(new RestartPoint(last, Map.of(), count + 1, handovers.latest(), null))
        .checkpoint(true);
  }

  Recovery at(RestartPoint failed) {
    return new Recovery(this, failed);
  }
}
