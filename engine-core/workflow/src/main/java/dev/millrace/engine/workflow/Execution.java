package dev.millrace.engine.workflow;

import dev.millrace.api.action.ActionContext;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.settings.Secret;
import dev.millrace.engine.definition.ActionDefinition;
import dev.millrace.engine.definition.ActionKeys;
import dev.millrace.engine.file.CallSite;
import dev.millrace.engine.file.HandedFiles;
import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.run.CleanUp;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.yaml.Problems;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One turn of an action: its attempts, with the pauses between them. */
final class Execution {

  final ActionDefinition action;
  final ActionPath path;
  final WorkflowListener listener;

  /** See {@link ActionContext#acrossAttempts}. */
  final Map<Class<?>, Object> lasting = new ConcurrentHashMap<>();

  final CheckedWorkflow workflow;
  final CallLog calls;

  /** Its branches, if it has any. */
  final @Nullable ParallelRun parallel;

  /** Whether it has succeeded, and given values or rows to later actions. */
  boolean handedOn;

  private final Handovers handovers;
  private final long started = System.nanoTime();
  private int attempts;
  private @Nullable CallSite site;
  private Optional<ActionPlan> tried = Optional.empty();
  private Optional<ActionPlan> succeededWith = Optional.empty();

  Execution(
      CheckedWorkflow workflow,
      ActionDefinition action,
      Handovers handovers,
      ActionPath path,
      WorkflowListener listener,
      CallLog calls) {
    this.workflow = workflow;
    this.action = action;
    this.handovers = handovers;
    this.path = path;
    this.listener = listener;
    this.calls = calls;
    parallel =
        action.keys().parallel().isEmpty()
            ? null
            : new ParallelRun(workflow, action.keys().parallel(), handovers, path, listener, calls);
  }

  /** Runs it on this thread. An interrupt cancels it, and is passed on. */
  ActionReport run() {
    ActionKeys keys = action.keys();
    handovers.add(action.name(), Handover.NOTHING);
    if (calls.wasAllDone) {
      listener.logged(path, "left out, since it was done before the failure");
      return report(ActionReport.Outcome.SUCCEEDED, null);
    } else if (calls.detour != null) {
      // The work since then may have changed the answer, and the rest of that route is still due.
      return report(calls.detour, new RunFailure("it took its on-failure in the earlier run"));
    }
    String objection = calls.objection();
    if (objection != null) {
      return report(ActionReport.Outcome.FAILED, new RunFailure(objection));
    }
    while (true) {
      attempts++;
      Attempt attempt = new Attempt(this, attempts);
      Optional<Attempt.Ending> ending = attempt.run();
      tried = attempt.plan();
      RunFailure failure = ending.map(Attempt.Ending::failure).orElse(null);
      if (ending.isPresent() && failure == null) {
        handovers.add(action.name(), attempt.handover());
        passFilesOn(attempt.handover().rows());
        succeededWith = attempt.plan();
        if (didWork()) {
          workflow.host.changedData();
        }
        handedOn =
            parallel == null ? !attempt.handover().equals(Handover.NOTHING) : parallel.join();
        return report(ActionReport.Outcome.SUCCEEDED, null);
      }
      CleanUp.quietly(attempt.handover());
      if (failure == null) {
        return report(ActionReport.Outcome.CANCELLED, null);
      } else if (attempts > keys.retries() || !ending.orElseThrow().repeatable()) {
        if (attempts <= keys.retries()) {
          listener.logged(
              path,
              calls.undoneBy().isEmpty()
                  ? "not trying again, since that could repeat what has been committed"
                  : "not trying again, since earlier work may have been taken back by: "
                      + String.join(", ", calls.undoneBy()));
        }
        boolean branch = ending.orElseThrow().isAnswer() && !keys.onFailure().isEmpty();
        return report(branch ? ActionReport.Outcome.FALSE : ActionReport.Outcome.FAILED, failure);
      }
      listener.retrying(path, failure.message(), attempts, keys.retryPause());
      if (!pause(keys.retryPause())) {
        return report(ActionReport.Outcome.CANCELLED, failure);
      }
    }
  }

  private void passFilesOn(@Nullable RowSet rows) {
    HandedFiles handed = workflow.host.handed();
    if (!handed.isEmpty()) {
      handed.actionSucceeded(
          path.names(),
          rows,
          rows == null ? List.of() : workflow.takers.of(action.name(), path.parent()));
    }
  }

  private static boolean pause(Duration time) {
    try {
      TimeUnit.NANOSECONDS.sleep(time.toNanos());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return !Thread.currentThread().isInterrupted();
  }

  private ActionReport report(ActionReport.Outcome outcome, @Nullable RunFailure failure) {
    return new ActionReport(
        action.name(),
        action.keys().type(),
        outcome,
        (System.nanoTime() - started) / 1e9,
        attempts,
        Optional.ofNullable(failure),
        calls.runs.items(),
        calls.runs.omitted());
  }

  /** Returns whether it has succeeded with a plan that forgives. */
  boolean forgives() {
    return succeededWith.filter(ActionPlan::forgives).isPresent();
  }

  /** Returns whether it has done work, all or some, that stays done. */
  boolean changedSomething() {
    return calls.hasCommitted() || succeededWith.filter(plan -> !plan.changesNothing()).isPresent();
  }

  /** Returns whether it only looks or waits. */
  boolean observes() {
    return tried.isPresent() ? tried.get().observes() : workflow.observes(action.name());
  }

  /** Returns whether it has sent a message. */
  boolean notified() {
    return succeededWith.isPresent() && succeededWith.get().notifies();
  }

  /** Returns whether it may have done more than to wait, look or notify, even if it has failed. */
  boolean changedData() {
    return calls.hasChangedData() || tried.filter(Execution::changesData).isPresent();
  }

  /** Returns whether it has succeeded, and has itself done more than that. */
  boolean didWork() {
    return succeededWith.filter(Execution::changesData).isPresent();
  }

  private static boolean changesData(ActionPlan plan) {
    return !(plan.changesNothing() || plan.observes() || plan.notifies());
  }

  CallSite site() {
    if (site == null) {
      site = workflow.takers.siteOf(path);
    }
    return site;
  }

  /** Returns a message without the run's passwords. */
  String masked(String message) {
    return workflow.definition.parameters().secrets().masked(message);
  }

  /** Returns the parameters that a call was given by name, without their secrets. */
  Map<String, String> shown(Call call) {
    Secrets secrets = workflow.definition.parameters().secrets();
    Map<String, String> shown = new LinkedHashMap<>();
    call.arguments()
        .forEach(
            (name, value) -> {
              if (!value.inherited()) {
                shown.put(name, secrets.mayHold(name, value) ? Secret.MASK : value.text());
              }
            });
    return shown;
  }

  ActionScope scope(Problems problems) {
    // The failure's message starts with the action's name already.
    return new ActionScope(workflow, action, handovers.binder(problems), handovers, null);
  }
}
