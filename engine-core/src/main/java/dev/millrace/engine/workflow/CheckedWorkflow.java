package dev.millrace.engine.workflow;

import dev.millrace.api.Refusal;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.definition.ActionDefinition;
import dev.millrace.engine.definition.WorkflowDefinition;
import dev.millrace.engine.metrics.WorkflowReport;
import dev.millrace.engine.plan.Foresight;
import dev.millrace.engine.yaml.Place;
import dev.millrace.engine.yaml.Problems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A workflow in which every action has been checked, as far as can be done before it starts. */
public final class CheckedWorkflow {
  /** What every action of one workflow shares. */
  record Frame(WorkflowDefinition definition, Routes routes, Host host) {}

  private final Frame frame;
  private final Start start;
  private final Problems problems;
  private final List<ActionDefinition> order;

  /** For each name that an action before the start sets, that action. */
  private final Map<String, String> skippedSetters = new LinkedHashMap<>();

  private final Map<String, Set<String>> setBy = new HashMap<>();
  private final Map<String, Set<String>> rowsTakenBy = new HashMap<>();

  /**
   * Checks a workflow, and adds what is wrong with it, and with the files it names, to problems.
   */
  public CheckedWorkflow(
      WorkflowDefinition definition,
      Host host,
      Start start,
      Foresight foresight,
      Problems problems) {
    this.frame = new Frame(definition, new Routes(definition.actions()), host);
    this.start = start;
    this.problems = problems;
    order = frame.routes().inRunningOrder();
    int first = indexOfStart();
    if (first >= 0) {
      check(order.subList(0, first), new Ledger(definition.parameters()), null);
      order.subList(0, first).forEach(this::noteSkipped);
      checkGivenValues();
      check(order.subList(first, order.size()), ledger(), foresight);
    }
  }

  private Place place() {
    return new Place(frame.definition().document().file().toString(), 0);
  }

  private int indexOfStart() {
    String name = start.action();
    int index =
        name == null ? 0 : order.stream().map(ActionDefinition::name).toList().indexOf(name);
    if (name != null && index < 0 && problems.all().isEmpty()) {
      String advice = Refusal.suggest(name, frame.routes().names());
      problems.add(place(), "--from names no action: " + Failure.quote(name) + "; " + advice);
    }
    return index;
  }

  /** Checks some actions. Without foresight they are skipped ones, whose mistakes do not count. */
  private void check(List<ActionDefinition> actions, Ledger ledger, @Nullable Foresight foresight) {
    Foresight terms = foresight == null ? Foresight.of(Foresight.Patience.ALL) : foresight;
    if (foresight == null) {
      terms.changes().addAnything();
    }
    for (ActionDefinition action : actions) {
      boolean handled = action.keys().retries() > 0 || !action.keys().onFailure().isEmpty();
      ActionScope scope =
          new ActionScope(
              frame,
              action,
              ledger.binder(foresight == null ? new Problems() : problems).about(action.name()),
              ledger,
              handled ? terms.atLeast(Foresight.Patience.ALL) : terms);
      Optional<ActionPlan> plan = scope.plan();
      ledger.add(action.name(), scope.outline());
      setBy.put(action.name(), scope.outline().values().keySet());
      rowsTakenBy.put(action.name(), scope.rowsTaken());
      if (plan.isEmpty() && !scope.hasOutline()) {
        ledger.open();
      }
      if (!plan.map(ActionPlan::changesNothing).orElse(false)) {
        terms.changes().addAnything();
      }
      terms = terms.atLeast(Foresight.Patience.ABSENCE);
    }
  }

  private void noteSkipped(ActionDefinition action) {
    setBy
        .getOrDefault(action.name(), Set.of())
        .forEach(name -> skippedSetters.put(name, action.name()));
  }

  private void checkGivenValues() {
    if (start.action() == null && !start.values().isEmpty()) {
      problems.add(place(), "--set goes with --from; give a parameter with -p");
    }
  }

  /** Returns the values with which the first action starts. */
  Ledger ledger() {
    Ledger ledger = new Ledger(frame.definition().parameters());
    skippedSetters.forEach(
        (name, action) ->
            ledger.withhold(
                name,
                "%s is set by \"%s\", which --from skips; give it with --set %1$s=..."
                    .formatted(name, action)));
    Map<String, Argument> given = new LinkedHashMap<>();
    start
        .values()
        .forEach(
            (name, value) ->
                given.put(name, new Argument(value, frame.definition().document().folder())));
    ledger.set(given);
    return ledger;
  }

  Frame frame() {
    return frame;
  }

  int first() {
    return start.action() == null ? 0 : frame.routes().indexOf(start.action());
  }

  /** Returns the actions, in the file's order. */
  public List<ActionDefinition> actions() {
    return frame.definition().actions();
  }

  /** Returns the actions that no run from the first can reach. */
  public List<ActionDefinition> unreachable() {
    return frame.routes().unreachable();
  }

  /**
   * Returns how to start again at an action. Rows are not kept, so that is the earlier action whose
   * rows it, or one after it, takes.
   *
   * @param snapshots the last one of each action that has run
   */
  WorkflowReport.Restart restartAt(Snapshot failed, Map<String, Snapshot> snapshots) {
    List<String> names = order.stream().map(ActionDefinition::name).toList();
    Snapshot from = failed;
    Set<String> needed = new HashSet<>();
    int failedAt = names.indexOf(failed.action());
    int at = failedAt;
    Set<String> since = new HashSet<>();
    for (int i = names.size() - 1; i >= 0; i--) {
      String name = names.get(i);
      since.addAll(rowsTakenBy.getOrDefault(name, Set.of()));
      if (i < failedAt && needed.contains(name) && snapshots.containsKey(name)) {
        from = snapshots.get(name);
        at = i;
      }
      if (i >= at) {
        needed.addAll(since);
      }
    }
    Map<String, String> values = new LinkedHashMap<>();
    for (String skipped : names.subList(0, at)) {
      for (String name : setBy.getOrDefault(skipped, Set.of())) {
        frame.definition().parameters().get(name).ifPresent(value -> values.put(name, text(value)));
      }
    }
    from.values().forEach((name, value) -> values.put(name, text(value)));
    return new WorkflowReport.Restart(from.action(), values, at < failedAt);
  }

  /** A value that is given again starts from the workflow's folder, so a path may need its own. */
  private String text(Argument value) {
    if (value.base().equals(frame.definition().document().folder()) || value.text().isEmpty()) {
      return value.text();
    }
    try {
      Path path = value.base().resolve(value.text());
      return Files.exists(path) ? path.toAbsolutePath().toString() : value.text();
    } catch (InvalidPathException notAPath) {
      return value.text();
    }
  }
}
