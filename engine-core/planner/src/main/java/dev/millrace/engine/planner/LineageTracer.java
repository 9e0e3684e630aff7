package dev.millrace.engine.planner;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.file.Location;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.engine.definition.ActionDefinition;
import dev.millrace.engine.definition.PipelineDefinition;
import dev.millrace.engine.definition.TransformDefinition;
import dev.millrace.engine.lineage.ActionLineage;
import dev.millrace.engine.lineage.DataAddress;
import dev.millrace.engine.lineage.DataLedger;
import dev.millrace.engine.lineage.LineageGraph;
import dev.millrace.engine.lineage.LineageStep;
import dev.millrace.engine.lineage.PipelineLineage;
import dev.millrace.engine.lineage.StepNotes;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.RejectFormat;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.engine.plugin.Catalog;
import dev.millrace.engine.plugin.WrappingCatalog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows a check that is made only for lineage. Such a check looks at the data as it is now, takes
 * what is not there yet from the step that will write it, and refuses nothing.
 */
public final class LineageTracer {
  /** A pipeline that is being planned, with its parts and its notes by their names in its plan. */
  private record Traced(
      StepNotes caller, Map<String, PipelineDefinition> files, Map<String, StepNotes> notes) {}

  final DataLedger ledger = new DataLedger();
  private final boolean fetches;
  private final StepNotes outside = new StepNotes(new LineageStep("", "", ""));

  /** The steps that are being planned, the innermost first. */
  private final Deque<StepNotes> steps = new ArrayDeque<>(List.of(outside));

  private final Deque<Traced> pipelines = new ArrayDeque<>();
  private boolean hasActions;
  private boolean branches;

  /** Takes whether to read addresses and standard input, as planning for a run does. */
  public LineageTracer(boolean fetches) {
    this.fetches = fetches;
  }

  /** Returns the graph, once the check has ended. */
  public LineageGraph finish() {
    PipelineLineage.addCaller(ledger, outside, !hasActions);
    return ledger.finish();
  }

  /** Returns the plugins with which to plan. */
  public Catalog watching(Catalog catalog) {
    return new WrappingCatalog(catalog, transform -> TracedTransform.of(transform, this));
  }

  boolean fetches() {
    return fetches;
  }

  /** Notes files that a transform reads, and returns whether it must not look at them now. */
  boolean mustWaitFor(Location files, boolean usedUp) {
    DataAddress data = DataAddress.of(files, false);
    current().sawReading(data);
    // What an earlier run has left may have other columns than this one will write.
    return (usedUp && !fetches)
        || (current().readsByName() && !ledger.columnsOf(data, true).isEmpty());
  }

  LineageNotes notes() {
    return current();
  }

  private StepNotes current() {
    return steps.element();
  }

  /** Plans a pipeline, and adds it to the graph. */
  public Planner.Outcome pipeline(
      PipelineDefinition definition, CallBoundary boundary, Supplier<Planner.Outcome> planning) {
    Traced traced = new Traced(current(), new LinkedHashMap<>(), new HashMap<>());
    traced.files.put("", definition);
    pipelines.push(traced);
    try {
      Planner.Outcome outcome = planning.get();
      new PipelineLineage(ledger, traced.caller, unplanned(traced, outcome.plan()))
          .add(
              outcome.plan(),
              transform -> notesOf(transform.name(), transform.type()),
              boundary.exit().orElse(null));
      return outcome;
    } finally {
      pipelines.pop();
    }
  }

  /** Notes a part, whose transforms have a prefix. */
  void part(String prefix, PipelineDefinition definition) {
    pipelines.element().files.put(prefix, definition);
  }

  private List<PipelineLineage.Unplanned> unplanned(Traced traced, ResolvedPlan plan) {
    Set<String> planned = new HashSet<>();
    plan.transforms().forEach(transform -> planned.add(transform.name()));
    List<PipelineLineage.Unplanned> all = new ArrayList<>();
    traced.files.forEach(
        (prefix, file) -> {
          Wiring wiring = new Wiring(file);
          for (TransformDefinition each : wiring.order()) {
            if (!planned.contains(prefix + each.name())) {
              List<String> reads = new ArrayList<>();
              each.hops().stream()
                  .flatMap(hop -> wiring.resolve(hop.text(), each).stream())
                  .forEach(output -> reads.add(prefix + nameOf(output)));
              if (reads.isEmpty() && !prefix.isEmpty()) {
                reads.add(prefix.substring(0, prefix.length() - 1) + " (entry)");
              }
              all.add(
                  new PipelineLineage.Unplanned(
                      notesOf(prefix + each.name(), each.options().type()), reads));
            }
          }
        });
    return all;
  }

  private static String nameOf(Wiring.Reference output) {
    String name =
        output.output().equals(RejectFormat.OUTPUT) ? PlannedOutput.ERRORS : output.output();
    return output.transform() + (name.isEmpty() ? "" : "." + name);
  }

  private StepNotes notesOf(String name, String type) {
    Traced traced = pipelines.element();
    return traced.notes.computeIfAbsent(
        name, absent -> new StepNotes(stepIn(traced.caller, name, type, ownerOf(name, traced))));
  }

  /** Returns the transform of the file that is, or has as a part, one of the plan. */
  private static String ownerOf(String name, Traced traced) {
    Set<String> own = requireNonNull(traced.files.get("")).names();
    String owner = name;
    while (!own.contains(owner) && Math.max(owner.lastIndexOf('/'), owner.lastIndexOf(" (")) > 0) {
      owner = owner.substring(0, Math.max(owner.lastIndexOf('/'), owner.lastIndexOf(" (")));
    }
    return owner;
  }

  private LineageStep stepIn(StepNotes caller, String name, String type, String owner) {
    return caller == outside
        ? new LineageStep(name, type, owner)
        : new LineageStep(caller.step().path() + "/" + name, type, caller.step().outermost());
  }

  /** Starts on a transform. */
  StepNotes enter(String name, String type) {
    steps.push(notesOf(name, type));
    return current();
  }

  void leave() {
    steps.pop();
  }

  /** Hears that the actions from here on run in no fixed order. */
  public void mayBranch() {
    branches = true;
  }

  /** Starts on an action. */
  public void enter(ActionDefinition action) {
    hasActions = true;
    steps.push(
        new StepNotes(stepIn(current(), action.name(), action.keys().type(), action.name())));
  }

  /** Ends an action; see {@link ActionLineage#add}. */
  public void leave(
      ActionDefinition action,
      @Nullable ActionPlan plan,
      Collection<String> givers,
      boolean handsOnRows) {
    boolean sureToRun = !branches && steps.stream().noneMatch(StepNotes::passesFields);
    StepNotes notes = steps.pop();
    new ActionLineage(ledger, current(), notes).add(plan, givers, action.name(), handsOnRows);
    ledger.commit(sureToRun);
    branches |= !action.keys().onSuccess().isEmpty() || !action.keys().onFailure().isEmpty();
  }
}
