package dev.millrace.engine.position;

import dev.millrace.api.Work;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.engine.yaml.Problems;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where the rows of one incremental source go. */
record PositionWiring(ResolvedPlan plan, String source, TransformNotes notes) {
  List<PlannedTransform> downstream() {
    Set<String> names = new HashSet<>(Set.of(source));
    List<PlannedTransform> reached = new ArrayList<>();
    for (PlannedTransform transform : plan.transforms()) {
      for (Hop hop : transform.hops()) {
        if (names.contains(hop.from().transform())) {
          reached.add(transform);
          names.add(transform.name());
          break;
        }
      }
    }
    return reached;
  }

  List<PositionStore> storesOf(PlannedTransform transform) {
    return notes.stores.getOrDefault(transform.name(), List.of());
  }

  List<PositionStore> targets() {
    return downstream().stream().flatMap(each -> storesOf(each).stream()).toList();
  }

  RowNotes notesOf(PlannedTransform transform) {
    return notes.rows.getOrDefault(transform.name(), new RowNotes());
  }

  /** Returns the transforms that keep the rows, or hand them on. A log is none. */
  List<PlannedTransform> outputs() {
    List<PlannedTransform> all = downstream();
    boolean anyIsNamed = all.stream().anyMatch(PositionWiring::namesItsTarget);
    return all.stream()
        .filter(PlannedTransform::runsToItsEnd)
        .filter(
            each ->
                !(each.plan().work() instanceof Work.ToSink<?>)
                    || !anyIsNamed
                    || namesItsTarget(each))
        .toList();
  }

  /** Returns the transforms that the rows pass on the way to an output. */
  List<PlannedTransform> beforeOutputs() {
    List<PlannedTransform> all = downstream();
    Set<String> needed = new HashSet<>();
    outputs().forEach(each -> each.hops().forEach(hop -> needed.add(hop.from().transform())));
    for (int at = all.size() - 1; at >= 0; at--) {
      if (needed.contains(all.get(at).name())) {
        all.get(at).hops().forEach(hop -> needed.add(hop.from().transform()));
      }
    }
    return all.stream().filter(each -> needed.contains(each.name())).toList();
  }

  private static boolean namesItsTarget(PlannedTransform transform) {
    return transform.effects().writesFiles()
        || transform.effects().datasets().stream()
            .anyMatch(each -> each.direction() == Dataset.Direction.WRITTEN);
  }

  boolean handsOnRows() {
    return downstream().stream()
        .flatMap(each -> each.outputs().stream())
        .anyMatch(output -> output.name().equals(PlannedOutput.CALLER));
  }

  void check(Problems problems) {
    new BatchTotals(this).check(problems);
    new OutputFiles(this).check(problems);
    limit()
        .ifPresent(
            limit ->
                problems.add(
                    limit.place(),
                    "%s: %s is incremental, so the rows that this leaves out would never be taken again; remove it, or look at the first rows with `millrace preview`"
                        .formatted(limit.name(), source)));
    for (PlannedTransform output : downstream()) {
      if (storesOf(output).stream()
          .anyMatch(store -> store.loading() == PositionStore.Loading.REPLACES)) {
        problems.add(
            output.place(),
            "%s: %s is incremental and gives only new rows, so emptying the table would lose the earlier ones; use mode: upsert or append, or remove incremental"
                .formatted(output.name(), source));
      }
    }
  }

  /** Returns a limit that the rows pass on the way to an output, unless another gets them all. */
  private Optional<PlannedTransform> limit() {
    Set<String> open = new HashSet<>(Set.of(source));
    boolean someGetsAll = false;
    for (PlannedTransform transform : plan.transforms()) {
      if (!transform.plan().closesEarly()
          && transform.hops().stream()
              .anyMatch(
                  hop ->
                      open.contains(hop.from().transform())
                          && !hop.from().name().equals(PlannedOutput.ERRORS))) {
        open.add(transform.name());
        someGetsAll |= transform.runsToItsEnd();
      }
    }
    return someGetsAll
        ? Optional.empty()
        : downstream().stream().filter(each -> each.plan().closesEarly()).findFirst();
  }
}
