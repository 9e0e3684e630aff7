package dev.millrace.engine.workflow;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.definition.ActionDefinition;
import dev.millrace.engine.definition.WorkflowDefinition;
import dev.millrace.engine.file.BranchThreads;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.planner.CallBoundary;
import dev.millrace.engine.planner.ExpectedChanges;
import dev.millrace.engine.planner.LineageTracer;
import dev.millrace.engine.planner.Precheck;
import dev.millrace.engine.yaml.Problems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A workflow in which every action has been checked, as far as can be done before it starts. */
public final class CheckedWorkflow {
  /**
   * What the check has learnt of one action.
   *
   * @param gives the outline of what it hands on
   * @param takes the actions whose rows it asks for
   * @param observes see {@link ActionPlan#observing}
   * @param isGiven see {@link ActionScope#isGiven}
   */
  private record Footprint(Handover gives, Set<String> takes, boolean observes, boolean isGiven) {
    boolean givesRows() {
      return gives.rows() != null;
    }
  }

  final WorkflowDefinition definition;
  final Routes routes;
  final WorkflowHost host;
  final WorkflowStart start;
  final RowTakers takers;

  private final @Nullable RowSet given;
  private final Problems problems;

  /** The actions' names, in running order. */
  private final List<String> order;

  /** The place of the start in that order, or -1 if it is refused. */
  private final int startIndex;

  /** For a parallel branch, the workflow or branch that starts it, and the values it has then. */
  private final @Nullable CheckedWorkflow outer;

  final @Nullable Handovers outerValues;

  private final Map<String, Footprint> footprints;

  /** By their first actions. */
  private final Map<String, CheckedWorkflow> branches;

  private Handover outline = Handover.NOTHING;

  /** The first action in which a problem was found, or nothing. */
  String firstRefused = "";

  /**
   * Checks a workflow, and adds what is wrong with it, and with the files it names, to problems.
   */
  public CheckedWorkflow(
      WorkflowDefinition definition,
      WorkflowHost host,
      @Nullable RowSet given,
      WorkflowStart start,
      Precheck precheck,
      Problems problems) {
    this.definition = definition;
    this.host = host;
    this.given = given;
    this.start = start;
    this.problems = problems;
    routes = new Routes(definition);
    takers = new RowTakers(definition, routes, false);
    outer = null;
    outerValues = null;
    footprints = new HashMap<>();
    branches = new HashMap<>();
    order = routes.inRunningOrder();
    startIndex = indexOfStart();
    if (startIndex >= 0) {
      Handovers skipped = new Handovers(definition.parameters(), given, Handover.NOTHING);
      host.inputs().skipping(() -> checkSkipped(skipped));
      Handovers handovers = handovers();
      // The input of an action that is left out may be gone.
      Precheck terms = start.done().isEmpty() ? precheck : precheck.atLeast(Precheck.Tolerance.ALL);
      List<String> handlers = routes.ofHandlers();
      List<String> ahead = order.subList(startIndex, order.size());
      check(
          ahead.stream()
              .filter(name -> !handlers.contains(name) || routes.isReached(name))
              .toList(),
          handovers,
          terms,
          problems);
      // They may run before any other action, so they cannot count on what those hand on.
      check(handlers, handovers(), precheck.atLeast(Precheck.Tolerance.ABSENCE), problems);
      boolean givesRows =
          handovers.isOpen() || footprints.values().stream().anyMatch(Footprint::givesRows);
      outline = handovers.outward().withRows(givesRows ? CallBoundary.UNKNOWN_ROWS : null);
      checkGivenValues(skipped.isOpen());
    }
  }

  /**
   * Makes a branch.
   *
   * @param checked the same branch, if it has been checked
   */
  private CheckedWorkflow(
      CheckedWorkflow outer,
      String first,
      Handovers outerValues,
      WorkflowStart start,
      @Nullable CheckedWorkflow checked) {
    this.outer = outer;
    this.outerValues = outerValues;
    this.start = start;
    definition = outer.definition.branchAt(first);
    host = outer.host;
    given = outer.given;
    problems = outer.problems;
    routes = new Routes(definition);
    order = routes.inRunningOrder();
    startIndex = start.action() == null ? 0 : order.indexOf(start.action());
    takers = checked == null ? new RowTakers(definition, routes, true) : checked.takers;
    footprints = checked == null ? new HashMap<>() : checked.footprints;
    branches = checked == null ? new HashMap<>() : checked.branches;
  }

  /** Returns one of its parallel branches, ready to run with the values as they are now. */
  CheckedWorkflow branch(String first, Handovers values, WorkflowStart from) {
    return new CheckedWorkflow(this, first, values, from, requireNonNull(branches.get(first)));
  }

  /** Returns whether an action is its own, or one of those around a branch. */
  boolean canTakeRowsOf(String action) {
    return definition.runs(action) || (outer != null && outer.canTakeRowsOf(action));
  }

  private Place place() {
    return new Place(definition.document().file().toString(), 0);
  }

  private int indexOfStart() {
    String name = start.action();
    int index = name == null ? 0 : order.indexOf(name);
    if (name != null && !definition.runs(name)) {
      problems.add(
          place(),
          Failure.quote(name)
              + " is in a parallel branch; start at the action that has the branches, with --resume to leave out what is done");
    } else if (name != null && index < 0 && problems.all().isEmpty()) {
      String advice = Refusal.suggest(name, routes.names());
      problems.add(
          place(), "there is no action " + Failure.quote(name) + " to start at; " + advice);
    } else if (name != null && index >= 0 && routes.isOnlyHandler(name)) {
      problems.add(
          place(),
          Failure.quote(name)
              + " runs only for the workflow's own on-failure; start at the action that has failed");
      return -1;
    }
    return index;
  }

  /** Their mistakes do not count. */
  private void checkSkipped(Handovers handovers) {
    Precheck terms = Precheck.of(Precheck.Tolerance.ALL);
    terms.changes().addAnything();
    check(order.subList(0, startIndex), handovers, terms, new Problems());
  }

  private void check(List<String> actions, Handovers handovers, Precheck precheck, Problems found) {
    Precheck terms = precheck;
    handovers.setBuiltIns(BuiltInValues.unknown());
    for (String name : actions) {
      ActionDefinition action = routes.action(routes.indexOf(name));
      LineageTracer tracer = terms.tracer();
      if (tracer != null && footprints.containsKey(name)) {
        continue;
      }
      int problemsBefore = problems.count();
      var tables = terms.changes().tables();
      int tablesBefore = tables.size();
      int writersBefore = terms.changes().writers();
      boolean handled = action.keys().retries() > 0 || !action.keys().onFailure().isEmpty();
      Precheck own = handled ? terms.atLeast(Precheck.Tolerance.ALL) : terms;
      Footprint footprint =
          action.keys().parallel().isEmpty()
              ? checkAction(action, handovers, own, found)
              : checkBranches(action, handovers, own, found);
      if (firstRefused.isEmpty()
          && problems.count() > problemsBefore
          && definition.environment().isUsable()) {
        firstRefused = name;
      }
      footprints.put(name, footprint);
      takers.add(
          name,
          new RowTakers.Use(
              footprint.takes(),
              footprint.givesRows(),
              footprint.isGiven(),
              terms.changes().writers() > writersBefore,
              List.copyOf(tables.subList(tablesBefore, tables.size())),
              takersInBranchesOf(action)));
      terms = terms.atLeast(Precheck.Tolerance.ABSENCE);
    }
  }

  private List<RowTakers> takersInBranchesOf(ActionDefinition action) {
    List<RowTakers> all = new ArrayList<>();
    for (String first : action.keys().parallel()) {
      CheckedWorkflow branch = branches.get(first);
      if (branch != null) {
        all.add(branch.takers);
      }
    }
    return all;
  }

  private Footprint checkAction(
      ActionDefinition action, Handovers handovers, Precheck terms, Problems found) {
    ActionScope scope =
        new ActionScope(
            this, action, handovers.binder(found).about(action.name()), handovers, terms);
    LineageTracer tracer = terms.tracer();
    Optional<ActionPlan> plan =
        tracer == null ? scope.plan() : trace(action, scope, handovers, tracer);
    handovers.add(action.name(), scope.outline());
    if (plan.isEmpty() && !scope.hasOutline()) {
      handovers.open();
    }
    if (!plan.map(ActionPlan::changesNothing).orElse(false)) {
      terms.changes().addAnything();
    }
    if (scope.mayWriteUnseen()) {
      terms.changes().addWriter();
    }
    return new Footprint(
        scope.outline(),
        scope.rowsTaken(),
        plan.isPresent() && plan.get().observes(),
        scope.isGiven());
  }

  private Footprint checkBranches(
      ActionDefinition action, Handovers handovers, Precheck terms, Problems found) {
    if (terms.tracer() != null) {
      terms.tracer().mayBranch();
    }
    Map<String, Handovers> ends = new LinkedHashMap<>();
    Set<String> takes = new HashSet<>();
    boolean isGiven = false;
    List<ExpectedChanges.Listing> listings = terms.changes().listings();
    Map<String, String> listers = new HashMap<>();
    for (String first : action.keys().parallel()) {
      if (definition.branches().containsKey(first)) {
        CheckedWorkflow branch =
            new CheckedWorkflow(this, first, handovers, WorkflowStart.FIRST, null);
        Handovers own = branch.handovers();
        int listingsBefore = listings.size();
        branch.check(branch.order, own, terms.atLeast(Precheck.Tolerance.ABSENCE), found);
        for (ExpectedChanges.Listing each : listings.subList(listingsBefore, listings.size())) {
          String other = listers.put(each.position(), first);
          if (other != null && !other.equals(first)) {
            String problem = BranchThreads.sameListing(other, first, each.pipeline());
            handovers.binder(found).about(action.name()).report(action.source(), problem);
          }
        }
        isGiven |= branch.footprints.values().stream().anyMatch(Footprint::isGiven);
        branch.footprints.values().forEach(each -> takes.addAll(each.takes()));
        takes.removeAll(new HashSet<>(branch.order));
        branches.put(first, branch);
        ends.put(first, own);
      }
    }
    for (String conflict : ParallelRun.conflicts(ends)) {
      handovers.binder(found).about(action.name()).report(action.source(), conflict);
    }
    Map<String, Argument> gives = new LinkedHashMap<>();
    for (Handovers end : ends.values()) {
      gives.putAll(end.valuesSet());
      handovers.join(end);
    }
    return new Footprint(new Handover(gives, null), takes, false, isGiven);
  }

  private Optional<ActionPlan> trace(
      ActionDefinition action, ActionScope scope, Handovers handovers, LineageTracer tracer) {
    tracer.enter(action);
    Optional<ActionPlan> plan = scope.plan();
    List<String> givers =
        scope.rowsTaken().stream()
            .map(giver -> routes.names().contains(giver) ? giver : handovers.latest())
            .toList();
    boolean mayGiveRows = scope.outline().rows() != null || (plan.isEmpty() && !scope.hasOutline());
    tracer.leave(action, plan.orElse(null), givers, mayGiveRows);
    return plan;
  }

  private Footprint footprintOf(String action) {
    return requireNonNull(footprints.get(action));
  }

  /** Returns the actions whose rows one takes, perhaps as {@link Handovers#LATEST}. */
  Set<String> takenBy(String action) {
    Footprint footprint = footprints.get(action);
    return footprint == null ? Set.of() : footprint.takes();
  }

  boolean observes(String action) {
    Footprint footprint = footprints.get(action);
    return footprint != null && footprint.observes();
  }

  private void checkGivenValues(boolean anyMayBeSet) {
    if (start.action() == null && !start.values().isEmpty()) {
      problems.add(place(), "--set goes with --from; give a parameter with -p");
      return;
    }
    Set<String> known = new TreeSet<>(definition.document().parameters());
    footprints.values().forEach(action -> known.addAll(action.gives().values().keySet()));
    for (String name : start.values().keySet()) {
      if (!anyMayBeSet && !known.contains(name)) {
        problems.add(
            place(),
            "--set gives " + name + ", which no action sets; " + Refusal.suggest(name, known));
      }
    }
  }

  /** Returns the values with which the first action starts. */
  Handovers handovers() {
    Handovers handovers =
        outerValues == null
            ? new Handovers(definition.parameters(), given, start.outward())
            : outerValues.fork(start.outward());
    for (String action : order.subList(0, Math.max(0, startIndex))) {
      handovers.skip(action, footprintOf(action).gives());
    }
    handovers.set(start.values());
    return handovers;
  }

  /** Returns the outline of what it hands on to its caller. */
  public Handover outline() {
    return outline;
  }

  public WorkflowDefinition definition() {
    return definition;
  }

  public Set<String> actionNames() {
    return routes.names();
  }

  /** Returns whether it has an {@code on-failure} of its own that can be followed. */
  public boolean hasHandlers() {
    return !routes.handlers().isEmpty();
  }

  boolean skipsActions() {
    return startIndex > 0;
  }

  int first() {
    return start.action() == null ? definition.first() : routes.indexOf(start.action());
  }

  /** Returns the actions before one whose rows it, or one after it, takes; the earliest first. */
  List<String> giversBefore(RestartPoint start) {
    int index = order.indexOf(start.action());
    Set<String> taken = new HashSet<>();
    boolean latestReplaced = false;
    for (String action : order.subList(index, order.size())) {
      Footprint footprint = footprintOf(action);
      taken.addAll(footprint.takes());
      if (!latestReplaced && footprint.takes().contains(Handovers.LATEST)) {
        taken.add(start.latest());
      }
      latestReplaced |= footprint.givesRows();
    }
    return order.subList(0, index).stream().filter(taken::contains).toList();
  }

  /** Returns the workflow's own values for the parameters that actions before one may set. */
  Map<String, Argument> defaultsSkippedBy(String action) {
    Map<String, Argument> values = new LinkedHashMap<>();
    for (String skipped : order.subList(0, order.indexOf(action))) {
      for (String name : footprintOf(skipped).gives().values().keySet()) {
        (outerValues == null ? definition.parameters().get(name) : outerValues.valueOf(name))
            .ifPresent(value -> values.put(name, value));
      }
    }
    return values;
  }
}
