package dev.millrace.engine.workflow;

import dev.millrace.engine.definition.ActionDefinition;
import dev.millrace.engine.metrics.RunFailure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which action runs next, and which failures still count. */
final class ActionQueue {
  /**
   * A failed action. It is forgiven if its handlers lead to a forgiving one.
   *
   * @param before null if the workflow has failed before its first action
   */
  record Fault(String action, RunFailure failure, @Nullable RestartPoint before) {}

  /**
   * The failures whose handlers have led to a step, newest first.
   *
   * @param forgivable false once it is left to the workflow's own handlers
   */
  private record Handling(Fault fault, boolean forgivable, @Nullable Handling earlier) {}

  /** An action that is due. One in a list does not go on in the file's order by itself. */
  private static final class Step {
    int action;
    @Nullable Handling handling;
    boolean goesOn = true;

    /** The action whose rows came with it, if it is in a list. Otherwise the latest are its own. */
    @Nullable String rows;

    /** What runs after the list, if this is the one from which the file's order then goes on. */
    @Nullable Step sequel;

    Step(int action, @Nullable Handling handling) {
      this.action = action;
      this.handling = handling;
    }
  }

  private static final int NONE = -1;

  private final Routes routes;
  private final Deque<Step> due = new ArrayDeque<>();
  private final Set<Fault> faults = new LinkedHashSet<>();
  private Step current = new Step(NONE, null);
  private final Handovers handovers;

  /** The workflow's own handlers that are yet to run, if a failure stands at the end. */
  private final Deque<Integer> handlers;

  /** For each action, the failure that last led to it. */
  private final Map<Integer, Fault> told = new HashMap<>();

  /** The test that last came out false. */
  private @Nullable Fault lastNo;

  ActionQueue(Routes routes, Handovers handovers) {
    this.handovers = handovers;
    this.routes = routes;
    handlers = new ArrayDeque<>(routes.handlers());
  }

  void startAt(int action) {
    due.push(new Step(action, null));
  }

  /** In place of a start, so that only the workflow's own handlers run. */
  void refuse(Fault fault) {
    faults.add(fault);
  }

  /** Takes the next action, if there is one. */
  Optional<ActionDefinition> next() {
    while (!due.isEmpty() || addHandler()) {
      current = due.pop();
      if (current.action != NONE && current.action < routes.size()) {
        if (current.rows != null) {
          handovers.latestAre(current.rows);
        }
        if (current.handling != null) {
          told.put(current.action, current.handling.fault());
        }
        return Optional.of(routes.action(current.action));
      }
    }
    return Optional.empty();
  }

  /** Returns whether one is due. One that a route has already told of the failure is not. */
  private boolean addHandler() {
    while (!faults.isEmpty() && !handlers.isEmpty()) {
      int handler = handlers.pop();
      Fault first = faults.iterator().next();
      if (faults.size() > 1 || !first.equals(told.get(handler))) {
        due.push(new Step(handler, new Handling(first, false, null)));
        return true;
      }
    }
    return false;
  }

  /** Returns whether a start at the action just taken would go on otherwise than this run. */
  boolean isInList() {
    boolean endsEarly =
        !current.goesOn
            && current.sequel == null
            && routes.action(current.action).keys().onSuccess().isEmpty()
            && routes.after(current.action) < routes.size();
    for (Step step : due) {
      if (step.action != NONE && step.action < routes.size()) {
        return true;
      }
    }
    return endsEarly;
  }

  /** Returns whether a failure that is not yet forgiven has led to the action just taken. */
  boolean isHandling() {
    return current.handling != null;
  }

  /** Returns the failures that have led to the action just taken, or else the last test's no. */
  List<Fault> causes() {
    Handling handling = current.handling;
    if (handling == null) {
      return lastNo == null ? List.of() : List.of(lastNo);
    }
    return handling.forgivable() ? List.of(handling.fault()) : faults();
  }

  /** Returns the failures that count, oldest first. */
  List<Fault> faults() {
    return List.copyOf(faults);
  }

  void succeeded(boolean forgiving) {
    if (forgiving && current.handling != null) {
      // Only the nearest failure, with the same action's in earlier turns of a loop.
      String action = current.handling.fault().action();
      while (current.handling != null
          && current.handling.forgivable()
          && current.handling.fault().action().equals(action)) {
        faults.remove(current.handling.fault());
        current.handling = current.handling.earlier();
      }
    }
    List<String> route = routes.action(current.action).keys().onSuccess();
    if (!route.isEmpty()) {
      follow(route, current.handling);
    } else if (current.goesOn) {
      due.push(new Step(routes.after(current.action), current.handling));
    } else if (current.sequel != null) {
      current.sequel.action = routes.after(current.action);
      current.sequel.handling = current.handling;
    }
  }

  /** A test has come out false, and has a route for that. */
  void branched(Fault no) {
    lastNo = no;
    follow(routes.action(current.action).keys().onFailure(), current.handling);
  }

  void failed(Fault fault) {
    faults.add(fault);
    List<String> route = routes.action(current.action).keys().onFailure();
    if (route.isEmpty()) {
      due.clear();
    } else {
      follow(route, new Handling(fault, true, current.handling));
    }
  }

  private void follow(List<String> route, @Nullable Handling handling) {
    List<Integer> actions = routes.indexes(route);
    if (route.size() == 1) {
      actions.forEach(action -> due.push(new Step(action, handling)));
      return;
    }
    OptionalInt last = routes.lastOfList(route);
    Step sequel = new Step(NONE, null);
    if (last.isPresent()) {
      due.push(sequel);
    }
    for (int i = actions.size() - 1; i >= 0; i--) {
      Step step = new Step(actions.get(i), handling);
      step.goesOn = false;
      step.rows = handovers.latest();
      step.sequel = last.equals(OptionalInt.of(step.action)) ? sequel : null;
      due.push(step);
    }
  }
}
