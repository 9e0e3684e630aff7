package dev.millrace.engine.position;

import dev.millrace.api.Needs;
import dev.millrace.api.Work;
import dev.millrace.api.data.Field;
import dev.millrace.engine.lineage.Lineage;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.InputField;
import dev.millrace.engine.plan.PlannedInput;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.PlannedTransform;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the {@link DecidingSettings} of a source, by following fields through the plan. */
final class RowTracer {
  private final DecidingSettings found;
  private final PositionWiring wiring;
  private final Map<String, PlannedTransform> transforms = new HashMap<>();
  private final Set<String> fed = new HashSet<>();

  /** Those that lead to an input by which none of the source's rows come, as a join's other. */
  private final Set<String> others = new HashSet<>();

  private final Set<List<?>> seen = new HashSet<>();

  RowTracer(PositionWiring wiring, DecidingSettings found) {
    this.wiring = wiring;
    this.found = found;
    wiring.plan().transforms().forEach(each -> transforms.put(each.name(), each));
    fed.add(wiring.source());
    wiring.downstream().forEach(each -> fed.add(each.name()));
  }

  void trace() {
    PlannedTransform source = transforms.get(wiring.source());
    if (source != null) {
      found.connections.addAll(wiring.notes().connectionsOf(source));
      wiring.notes().settingsOf(source.name()).ifPresent(found::addSource);
    }
    wiring.beforeOutputs().forEach(each -> addIfDrops(each, true));
  }

  /** Follows the transforms whose errors are read, but for some that are known to drop rows. */
  void traceFailures(Set<String> dropping) {
    Set<PlannedOutput> read = new HashSet<>();
    wiring.downstream().forEach(each -> each.hops().forEach(hop -> read.add(hop.from())));
    for (PlannedTransform each : transforms.values()) {
      if (fed.contains(each.name())
          && !dropping.contains(each.name())
          && read.contains(each.errors())) {
        wiring.notes().settingsOf(each.name()).ifPresent(all -> found.addFailing(each, all));
        traceUsedFields(each, false);
        each.main().derivations().values().stream()
            .flatMap(List::stream)
            .filter(source -> !source.carried())
            .forEach(source -> trace(each, source.input(), source.field(), false));
      }
    }
  }

  private void addIfDrops(PlannedTransform transform, boolean isFed) {
    boolean isFilter = isFilter(transform);
    if (isFilter || mayDropRows(transform, isFed)) {
      wiring
          .notes()
          .settingsOf(transform.name())
          .ifPresent(settings -> found.addDropping(transform, settings, isFilter, isFed));
      traceUsedFields(transform, isFilter && isFed);
      transform.inputs().forEach(input -> addIfOther(transform, input.role()));
    }
  }

  /** Returns whether it only tests each row by itself. */
  private boolean isFilter(PlannedTransform transform) {
    PlannedInput input = transform.primaryInput();
    Needs needs = transform.plan().needsOf(input.handle());
    return transform.inputs().size() == 1
        && (!needs.conditions().isEmpty()
            || (transform.plan().work() instanceof Work.EachBatch
                && !needs.filterable().isEmpty()
                && !needs.passesLimits()
                && !wiring.notesOf(transform).deciding.isEmpty()
                && transform.main().fields().equals(input.fields())));
  }

  private boolean mayDropRows(PlannedTransform transform, boolean isFed) {
    Work work = transform.plan().work();
    return !transform.runsToItsEnd()
        && !(work instanceof Work.EachRow || work instanceof Work.InShares)
        && !(isFed && BatchTotals.replacesRows(transform))
        && transform.inputs().stream()
            .filter(input -> isFed ? isFed(input) : input == transform.primaryInput())
            .anyMatch(
                input ->
                    !transform.plan().needsOf(input.handle()).passesLimits()
                        && !wiring.notesOf(transform).kept.contains(input.handle()));
  }

  private boolean isFed(PlannedInput input) {
    return input.hops().stream().anyMatch(hop -> fed.contains(hop.from().transform()));
  }

  /** If none of the source's rows come by an input, adds all that leads to it. */
  private boolean addIfOther(PlannedTransform reader, String role) {
    List<PlannedInput> inputs = inputsOf(reader, role);
    if (inputs.stream().anyMatch(this::isFed)) {
      return false;
    }
    inputs.forEach(input -> input.hops().forEach(this::addUpstream));
    return true;
  }

  private static List<PlannedInput> inputsOf(PlannedTransform reader, String role) {
    return reader.inputs().stream().filter(input -> input.role().equals(role)).toList();
  }

  private void addUpstream(Hop hop) {
    PlannedTransform giver = transforms.get(hop.from().transform());
    if (giver == null || !others.add(giver.name())) {
      return;
    }
    Optional<WrittenSettings> settings = wiring.notes().settingsOf(giver.name());
    settings.ifPresent(found.possible::add);
    found.possible.addAll(wiring.notes().connectionsOf(giver));
    if (giver.inputs().isEmpty()) {
      settings.ifPresent(all -> found.addOtherSource(giver, all));
    } else {
      giver.hops().forEach(this::addUpstream);
      addIfDrops(giver, false);
    }
  }

  private void traceUsedFields(PlannedTransform transform, boolean isTested) {
    for (PlannedInput input : transform.inputs()) {
      List<String> deciding =
          wiring.notesOf(transform).deciding.getOrDefault(input.handle(), List.of());
      for (Field field : input.fields()) {
        if (deciding.contains(field.name())
            || new Lineage(transform).looksAt(input, field.name())) {
          trace(transform, input.role(), field.name(), isTested);
        }
      }
    }
  }

  private void trace(PlannedTransform reader, String role, String field, boolean isTested) {
    if (!seen.add(List.of(reader.name(), role, field, isTested))) {
      return;
    }
    found.makersOf(field);
    boolean isOther = addIfOther(reader, role);
    if (isOther) {
      // Its keys choose the other input's row.
      traceUsedFields(reader, false);
    }
    for (PlannedInput input : inputsOf(reader, role)) {
      for (Hop hop : input.hops()) {
        PlannedTransform giver = transforms.get(hop.from().transform());
        if (hop.from().transform().equals(wiring.source())) {
          wiring
              .notes()
              .settingsOf(wiring.source())
              .ifPresent(all -> found.addSourceField(all, field));
        } else if (giver != null && (isOther || fed.contains(giver.name()))) {
          trace(giver, hop.from(), field, isTested && !isOther);
        }
      }
    }
  }

  private void trace(PlannedTransform giver, PlannedOutput output, String field, boolean isTested) {
    int index = output.fields().stream().map(Field::name).toList().indexOf(field);
    if (index < 0) {
      return;
    }
    List<InputField> sources = new Lineage(giver).sourcesOf(output, index);
    boolean isMade = sources.isEmpty() || !sources.stream().allMatch(InputField::carried);
    boolean isSure =
        isTested
            && (!isMade
                || (output.derivations().containsKey(field) && !wiring.notesOf(giver).hides));
    if (isMade) {
      wiring
          .notes()
          .settingsOf(giver.name())
          .ifPresent(all -> found.addField(giver, all, field, isSure));
      traceUsedFields(giver, false);
    }
    sources.forEach(source -> trace(giver, source.input(), source.field(), isSure));
  }
}
