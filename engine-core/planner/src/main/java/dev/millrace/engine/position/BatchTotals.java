package dev.millrace.engine.position;

import dev.millrace.api.Work;
import dev.millrace.api.incremental.PositionStore;
import dev.millrace.engine.lineage.Lineage;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.plan.FieldOrigin;
import dev.millrace.engine.plan.InputField;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import dev.millrace.engine.yaml.Problems;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds aggregates of one run's new rows that would overwrite those of the earlier runs. */
final class BatchTotals {
  private final PositionWiring wiring;

  /** By output and field, the transform that has aggregated what the field is made from. */
  private final Map<PlannedOutput, Map<String, String>> totals = new HashMap<>();

  BatchTotals(PositionWiring wiring) {
    this.wiring = wiring;
  }

  /** Returns whether it takes the rows of each key, and gives rows of its own for them. */
  static boolean replacesRows(PlannedTransform transform) {
    return takesKeys(transform)
        && transform.main().origins().stream().noneMatch(FieldOrigin.Passed.class::isInstance);
  }

  /** Any field that such a transform makes depends on the other rows of the key. */
  private static boolean takesKeys(PlannedTransform transform) {
    return transform.plan().work() instanceof Work.ByKey && transform.inputs().size() == 1;
  }

  void check(Problems problems) {
    for (PlannedTransform transform : wiring.downstream()) {
      transform.outputs().forEach(output -> follow(transform, output));
      if (wiring.storesOf(transform).stream()
          .anyMatch(store -> store.loading() == PositionStore.Loading.MERGES)) {
        checkWritten(transform, problems);
      }
    }
  }

  private void follow(PlannedTransform transform, PlannedOutput output) {
    Map<String, String> own = new HashMap<>();
    boolean aggregates =
        output.equals(transform.main())
            && takesKeys(transform)
            && (replacesRows(transform) || !transform.runsToItsEnd());
    for (int index = 0;
        (aggregates || !totals.isEmpty()) && index < output.fields().size();
        index++) {
      String field = output.fields().get(index).name();
      List<InputField> sources = new Lineage(transform).sourcesOf(output, index);
      if (aggregates && sources.stream().noneMatch(InputField::carried)) {
        own.put(field, transform.name());
      }
      for (InputField source : sources) {
        makerOf(transform, source.input(), source.field()).ifPresent(by -> own.put(field, by));
      }
    }
    if (!own.isEmpty()) {
      totals.put(output, own);
    }
  }

  private Optional<String> makerOf(PlannedTransform reader, String role, String field) {
    return reader.inputs().stream()
        .filter(input -> input.role().equals(role))
        .flatMap(input -> input.hops().stream())
        .map(hop -> totals.getOrDefault(hop.from(), Map.of()).get(field))
        .filter(Objects::nonNull)
        .findFirst();
  }

  private void checkWritten(PlannedTransform output, Problems problems) {
    for (String field : wiring.notesOf(output).written) {
      Optional<String> maker = makerOf(output, output.primaryInput().role(), field);
      if (maker.isPresent() && !readsTableOf(output)) {
        problems.add(
            output.place(),
            "%s: %s is incremental, so the %s that comes from %s covers only one run's new rows, and would take the place of the earlier runs'. Load the rows into a table and aggregate that, use mode: append, or remove incremental. For the latest row of each key, use sort and unique"
                .formatted(output.name(), wiring.source(), field, maker.get()));
        return;
      }
    }
  }

  /** A pipeline that looks up the old totals can add the new ones to them. */
  private boolean readsTableOf(PlannedTransform output) {
    for (Dataset table : output.effects().datasets()) {
      Pattern name = Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(table.name()) + "(?!\\w)");
      if (wiring.plan().transforms().stream()
          .filter(each -> !List.of(wiring.source(), output.name()).contains(each.name()))
          .flatMap(each -> each.effects().datasets().stream())
          .anyMatch(
              read ->
                  read.direction() == Dataset.Direction.READ
                      && Objects.equals(read.database(), table.database())
                      && name.matcher(read.name()).find())) {
        return true;
      }
    }
    return false;
  }
}
