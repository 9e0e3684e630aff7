package dev.millrace.engine.workflow;

import dev.millrace.api.call.Call;
import dev.millrace.api.call.Handover;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.engine.metrics.Checkpoint;
import dev.millrace.engine.metrics.Result;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.metrics.WorkflowReport;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the calls of one action have done: in all its attempts, and in the run that it resumes. */
final class CallLog {
  /** Starts an entry that only tells of an expected call. No path starts with it. */
  private static final String EXPECTED = "?";

  /** The entries of a test whose answer was no, and of an action whose failure was forgiven. */
  static final List<String> BRANCHED = List.of("!branched");

  static final List<String> FORGIVEN = List.of("!forgiven");

  /**
   * Names a call among those of its action.
   *
   * @param isExpected whether the action has named it, and so can do without what it hands on
   */
  record Key(String text, boolean isExpected) {}

  /** A workflow that an attempt has left unfinished, which a retry goes on with. */
  private record Unfinished(
      String file, Map<String, Argument> arguments, WorkflowStart start, int attempt) {
    boolean isContinuedBy(String name, Map<String, Argument> given, int later) {
      return attempt < later && file.equals(name) && arguments.equals(given);
    }
  }

  final History<ActionReport.Called> runs = new History<>();

  /** Whether the run that this one resumes had done the whole action. */
  final boolean wasAllDone;

  /** How the action ended in that run, if it took its on-failure and work has followed. */
  final ActionReport.@Nullable Outcome detour;

  private final DoneWork done;
  private final Set<String> expected = new HashSet<>();
  private final List<Unfinished> unfinished = new ArrayList<>();
  private final Set<String> undoneBy = new LinkedHashSet<>();
  private final boolean afterWork;
  private final @Nullable String otherRows;
  private boolean committed;
  private boolean changedData;
  private boolean repeats;

  /**
   * @param afterWork see {@link WorkflowStart#afterWork}
   * @param otherRows see {@link RowDigests#objection}
   */
  CallLog(List<String> earlier, boolean afterWork, @Nullable String otherRows) {
    this.afterWork = afterWork;
    this.otherRows = otherRows;
    wasAllDone = earlier.equals(DoneWork.WHOLE);
    detour =
        earlier.equals(BRANCHED)
            ? ActionReport.Outcome.FALSE
            : earlier.equals(FORGIVEN) ? ActionReport.Outcome.FAILED : null;
    List<String> paths = new ArrayList<>();
    if (detour == null) {
      earlier.forEach(entry -> (entry.startsWith(EXPECTED) ? expected : paths).add(entry));
    }
    committed = !paths.isEmpty();
    done = new DoneWork(paths);
  }

  /** Returns why the action must not start. One that has named its calls is judged by those. */
  synchronized @Nullable String objection() {
    return expected.isEmpty() ? otherRows : null;
  }

  /** Calls may come or go between runs. If both happen, a done one may have got another key. */
  synchronized void expect(List<String> keys) {
    List<String> now = keys.stream().map(key -> EXPECTED + key).toList();
    long found = keys.stream().filter(key -> !done.of(key).isEmpty()).count();
    if (found < DoneWork.partsOf(done.entries()).size() && !expected.containsAll(now)) {
      throw new Failure(
          "its rows have changed since the failure, so --resume cannot tell which are done; see that none of them is, and leave --resume out");
    } else if (otherRows != null && !notDone(now).containsAll(notDone(expected))) {
      throw new Failure(otherRows);
    }
    expected.addAll(now);
  }

  private Set<String> notDone(Collection<String> calls) {
    Set<String> left = new HashSet<>(calls);
    left.removeIf(call -> isDone(call.substring(EXPECTED.length())));
    return left;
  }

  synchronized boolean isDone(String key) {
    return done.of(key).equals(DoneWork.WHOLE);
  }

  /** Returns where a call goes on after an earlier attempt, or else what it leaves out. */
  WorkflowStart startOf(Call call, Key key, int attempt) {
    return startOf(call.callee().name(), call.arguments(), key.text(), attempt);
  }

  /** Likewise for a parallel branch, which goes by its first action. */
  WorkflowStart startOf(String branch, int attempt) {
    return startOf(branch, Map.of(), branch, attempt);
  }

  private synchronized WorkflowStart startOf(
      String file, Map<String, Argument> arguments, String key, int attempt) {
    for (int i = 0; i < unfinished.size(); i++) {
      if (unfinished.get(i).isContinuedBy(file, arguments, attempt)) {
        return unfinished.remove(i).start();
      }
    }
    return new WorkflowStart(null, Map.of(), Handover.NOTHING, done.of(key), afterWork);
  }

  /** Notes how a call has ended, and returns whether a retry could go on without repeating work. */
  synchronized boolean record(
      Call call, Key key, int attempt, WorkflowStart start, CallResult called) {
    Result result = called.result();
    Handover given = called.handover();
    boolean continued = start.action() != null;
    // Such work may have been committed, and no restart can leave it out.
    boolean inDoubt =
        result.failure().filter(RunFailure::inCommit).isPresent()
            || (!result.succeeded()
                && called.changedSomething()
                && !(result instanceof WorkflowReport));
    committed |= called.changedSomething();
    changedData |= called.changedData();
    repeats |= inDoubt;
    boolean unfinishedWorkflow = false;
    if (result.succeeded() && (called.changedSomething() || continued)) {
      Handover needed = call.callee().isWorkflow() ? given : given.outward();
      noteCommitted(key.text(), key.isExpected() && needed.values().isEmpty());
    } else if (!result.succeeded() && result instanceof WorkflowReport inner) {
      noteStopped(key.text(), inner.checkpoint(), start);
      unfinishedWorkflow = inner.restart().isPresent();
    }
    return noteRetry(call.callee().name(), call.arguments(), attempt, start, called.retry())
        .orElse(!inDoubt && (!unfinishedWorkflow || called.retry() != null));
  }

  /** Like {@link #record}, for a parallel branch. */
  synchronized boolean recordBranch(
      String branch, int attempt, WorkflowStart start, CallResult called, boolean setValues) {
    WorkflowReport report = (WorkflowReport) called.result();
    boolean inDoubt = report.failure().filter(RunFailure::inCommit).isPresent();
    // Messages that it has sent count too, as they would outside a branch.
    boolean worked = called.changedSomething() || !report.checkpoint().skips().isEmpty();
    committed |= worked;
    changedData |= called.changedData();
    repeats |= inDoubt;
    if (!report.succeeded() || setValues) {
      // Values are not saved, so a restart runs the branch for them, and leaves out what it can.
      noteStopped(branch, report.checkpoint(), start);
    } else if (worked || start.action() != null) {
      noteCommitted(branch, true);
    }
    return report.succeeded()
        || noteRetry(branch, Map.of(), attempt, start, called.retry())
            .orElse(!inDoubt && called.retry() != null);
  }

  /** Notes work of which nothing is known. */
  synchronized void noteDoubt() {
    committed = true;
    repeats = true;
  }

  /** Returns whether there can be a retry, if that does not depend on how this attempt ended. */
  private Optional<Boolean> noteRetry(
      String file,
      Map<String, Argument> arguments,
      int attempt,
      WorkflowStart start,
      @Nullable WorkflowStart retry) {
    if (start.action() == null && !start.done().isEmpty()) {
      // A retry starts as this attempt did, and leaves out what either run has done.
      return Optional.of(!repeats && undoneBy.isEmpty());
    } else if (retry != null) {
      unfinished.add(new Unfinished(file, arguments, retry, attempt));
    }
    return Optional.empty();
  }

  private void noteCommitted(String key, boolean canBeLeftOut) {
    done.take(key);
    if (canBeLeftOut) {
      done.add(key, DoneWork.WHOLE);
    } else {
      repeats = true;
    }
  }

  /** Notes a workflow that has not come to its end. */
  private void noteStopped(String key, Checkpoint inner, WorkflowStart start) {
    DoneWork before = new DoneWork(done.take(key));
    if (start.action() != null) {
      // It went on from an earlier attempt, and knows only what it was told to leave out.
      before.removePartsOf(start.done());
      done.add(key, before.entries());
      before.take(RowDigests.PART);
      // An action that has run in both is in a loop, whose turns cannot be told apart.
      repeats |=
          !Collections.disjoint(
              DoneWork.partsOf(before.entries()), DoneWork.partsOf(inner.entries()));
    }
    done.add(key, inner.entries());
    repeats |= !inner.repeats().isEmpty();
    undoneBy.addAll(inner.undoneBy());
  }

  /** See {@link Checkpoint#undoneBy}. */
  synchronized List<String> undoneBy() {
    return List.copyOf(undoneBy);
  }

  /** See {@link CallResult#changedData}. */
  synchronized boolean hasChangedData() {
    return changedData;
  }

  /** Returns the entries that tell of the expected calls, which count even if none is done. */
  synchronized List<String> expectedEntries() {
    return List.copyOf(expected);
  }

  /** Returns whether any call has done work that stays done. */
  synchronized boolean hasCommitted() {
    return committed;
  }

  /** Returns whether they have done more than the {@link #entries} tell. */
  synchronized boolean repeats() {
    return repeats;
  }

  synchronized List<String> entries() {
    List<String> all = new ArrayList<>(done.entries());
    if (!all.isEmpty()) {
      all.addAll(expected);
    }
    return all;
  }
}
