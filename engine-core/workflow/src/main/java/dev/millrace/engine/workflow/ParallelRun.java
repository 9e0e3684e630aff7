package dev.millrace.engine.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.call.Handover;
import dev.millrace.engine.file.BranchThreads;
import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.metrics.WorkflowReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The branches of one turn of a parallel action. Each runs like a nested workflow, on a thread of
 * its own. All that they leave is put together in the order of the list, never of their ends.
 */
final class ParallelRun {
  /** The actions of its branches declare what is changed. */
  static final ActionPlan PLAN = ActionPlan.of(context -> {}).changingNothing();

  /** A branch that has run, with the values that it has set. */
  record Ended(CallResult result, Handovers values) {}

  private final CheckedWorkflow workflow;
  private final List<String> branches;
  private final Handovers handovers;
  private final ActionPath path;
  private final WorkflowListener listener;
  private final CallLog calls;

  /** The branches that have succeeded, in any attempt. */
  private final Map<String, Handovers> succeeded = new ConcurrentHashMap<>();

  private final List<WorkflowReport> reports = new CopyOnWriteArrayList<>();

  ParallelRun(
      CheckedWorkflow workflow,
      List<String> branches,
      Handovers handovers,
      ActionPath path,
      WorkflowListener listener,
      CallLog calls) {
    this.workflow = workflow;
    this.branches = branches;
    this.handovers = handovers;
    this.path = path;
    this.listener = new SerialListener(listener);
    this.calls = calls;
  }

  /** Runs the branches that have not succeeded yet. An interrupt stops them all. */
  Attempt.Ending attempt(int number) {
    Map<String, WorkflowStart> starts = new LinkedHashMap<>();
    for (String branch : branches) {
      if (succeeded.containsKey(branch)) {
        continue;
      }
      if (calls.isDone(branch)) {
        listener.logged(path, "left out " + branch + ", since it was done before the failure");
        succeeded.put(branch, handovers.fork(Handover.NOTHING));
      } else {
        starts.put(branch, calls.startOf(branch, number));
      }
    }
    Map<String, RunFailure> crashes = new ConcurrentHashMap<>();
    Map<String, Ended> ends = runAll(starts, crashes);
    List<RunFailure> failures = new ArrayList<>(crashes.values());
    boolean repeatable = crashes.isEmpty();
    for (Map.Entry<String, WorkflowStart> start : starts.entrySet()) {
      String branch = start.getKey();
      Ended end = ends.get(branch);
      if (end == null) {
        calls.noteDoubt();
        continue;
      }
      WorkflowReport report = (WorkflowReport) end.result().result();
      reports.add(report);
      boolean setValues = !end.values().valuesSet().isEmpty();
      repeatable &= calls.recordBranch(branch, number, start.getValue(), end.result(), setValues);
      if (report.succeeded()) {
        succeeded.put(branch, end.values());
      } else {
        failures.add(report.failure().orElseGet(() -> new RunFailure(branch + " was stopped")));
      }
    }
    if (failures.isEmpty()) {
      // The check cannot know all that an action sets.
      conflicts(values()).forEach(conflict -> failures.add(new RunFailure(conflict)));
      repeatable = failures.isEmpty();
    }
    return new Attempt.Ending(failures.isEmpty() ? null : together(failures), false, repeatable);
  }

  private Map<String, Ended> runAll(
      Map<String, WorkflowStart> starts, Map<String, RunFailure> crashes) {
    Map<String, Ended> ends = new ConcurrentHashMap<>();
    List<Thread> threads = new ArrayList<>();
    try {
      starts.forEach(
          (branch, start) -> {
            CheckedWorkflow own = workflow.branch(branch, handovers, start);
            Runnable work =
                () -> {
                  try {
                    ends.put(branch, WorkflowRunner.runBranch(own, listener, path.parent()));
                  } catch (RuntimeException | Error e) {
                    crashes.put(branch, RunFailure.of(e));
                  }
                };
            threads.add(BranchThreads.start(this, branch, starts.size(), work));
          });
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException stopped) {
      // The branches' reports tell of that.
    } catch (RuntimeException | Error e) {
      crashes.put(path.toString(), RunFailure.of(e));
    }
    threads.forEach(Thread::interrupt);
    threads.forEach(Uninterruptibles::joinUninterruptibly);
    return ends;
  }

  private static RunFailure together(List<RunFailure> failures) {
    RunFailure first = failures.get(0);
    return new RunFailure(
        failures.stream().map(RunFailure::message).collect(joining("\n")),
        first.cause(),
        first.unexpected(),
        failures.stream().anyMatch(RunFailure::inCommit));
  }

  private Map<String, Handovers> values() {
    Map<String, Handovers> values = new LinkedHashMap<>();
    branches.forEach(branch -> values.put(branch, requireNonNull(succeeded.get(branch))));
    return values;
  }

  /** Returns a message for each parameter that more than one of some branches sets. */
  static List<String> conflicts(Map<String, Handovers> branches) {
    List<String> conflicts = new ArrayList<>();
    Map<String, String> setters = new HashMap<>();
    branches.forEach(
        (branch, values) -> {
          for (String name : values.valuesSet().keySet()) {
            String other = setters.putIfAbsent(name, branch);
            if (other != null) {
              conflicts.add(
                  "the branches that start at \"%s\" and \"%s\" both set %s; give each a parameter of its own"
                      .formatted(other, branch, name));
            }
          }
        });
    return conflicts;
  }

  /** Gives later actions what the branches have set, and returns whether that is anything. */
  boolean join() {
    Map<String, Handovers> values = values();
    values.values().forEach(handovers::join);
    return values.values().stream().anyMatch(branch -> !branch.valuesSet().isEmpty());
  }

  @Override
  public String toString() {
    return path.toString();
  }

  /** Adds the actions that the branches have run. */
  void addTo(History<ActionReport> history) {
    for (WorkflowReport report : reports) {
      report.actions().forEach(action -> history.add(action.name(), action));
      history.addOmitted(report.omitted());
    }
  }
}
