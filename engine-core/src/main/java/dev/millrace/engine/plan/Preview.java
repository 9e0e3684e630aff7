package dev.millrace.engine.plan;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Refusal;
import dev.millrace.api.Work;
import dev.millrace.api.run.Task;
import dev.millrace.engine.yaml.Place;
import dev.millrace.engine.yaml.RefusedException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/** Cuts a plan down to what one output needs, with nothing written. */
public final class Preview {
  private Preview() {}

  /**
   * Returns the transforms before an output, and a viewer that is its only reader. Hops to
   * transforms that are left out remain, so that rows are still dealt in the same turns.
   *
   * @param viewer makes the viewer's task from its input
   */
  public static List<PlannedTransform> of(
      List<PlannedTransform> plan, String reference, Place file, Function<Input, Task> viewer) {
    PlannedTransform owner = ownerOf(plan, reference, file);
    PlannedOutput output = outputOf(owner, reference).orElseThrow();
    Set<PlannedOutput> needed = new HashSet<>(Set.of(output));
    Deque<PlannedTransform> kept = new ArrayDeque<>();
    for (int i = plan.size() - 1; i >= 0; i--) {
      PlannedTransform transform = plan.get(i);
      if (!Collections.disjoint(needed, transform.outputs())) {
        kept.addFirst(harmless(transform));
        transform.inputs().forEach(input -> input.hops().forEach(hop -> needed.add(hop.from())));
      }
    }
    kept.add(viewer(owner, output, viewer));
    return List.copyOf(kept);
  }

  /** Returns whether a plan that may have gaps has an output, and all that leads to it. */
  public static boolean canRun(List<PlannedTransform> plan, String reference) {
    Set<PlannedOutput> sound = new HashSet<>();
    for (PlannedTransform transform : plan) {
      if (transform.inputs().stream()
          .flatMap(input -> input.hops().stream())
          .allMatch(hop -> sound.contains(hop.from()))) {
        sound.addAll(transform.outputs());
      }
    }
    return sound.stream().anyMatch(output -> output.reference().equals(reference));
  }

  private static PlannedTransform ownerOf(
      List<PlannedTransform> plan, String reference, Place file) {
    return plan.stream()
        .filter(transform -> outputOf(transform, reference).isPresent())
        .max(Comparator.comparing(transform -> transform.name().equals(reference)))
        .orElseThrow(
            () -> {
              List<String> names =
                  plan.stream()
                      .flatMap(transform -> transform.outputs().stream())
                      .map(PlannedOutput::reference)
                      .filter(
                          name ->
                              reference.contains(".") || !name.endsWith("." + PlannedOutput.ERRORS))
                      .toList();
              return new RefusedException(
                  file,
                  "there is no transform \""
                      + reference
                      + "\"; "
                      + Refusal.suggest(reference, names));
            });
  }

  private static Optional<PlannedOutput> outputOf(PlannedTransform transform, String reference) {
    return transform.outputs().stream()
        .filter(output -> output.reference().equals(reference))
        .findFirst();
  }

  /** Returns all of a plan, with nothing written. */
  public static List<PlannedTransform> dry(List<PlannedTransform> plan) {
    return plan.stream().map(Preview::harmless).toList();
  }

  private static PlannedTransform harmless(PlannedTransform transform) {
    if (transform.plan().work() instanceof Work.ToSink) {
      return transform.with(
          Plan.eachBatch(context -> context::emit), transform.inputs(), transform.outputs());
    }
    if (!transform.sideEffects().isEmpty()) {
      throw new RefusedException(
          transform.definition().source().place(),
          "%s cannot run in a preview or a test, since it %s; choose a transform before it"
              .formatted(transform.name(), transform.sideEffects().get(0)));
    }
    return transform;
  }

  private static PlannedTransform viewer(
      PlannedTransform owner, PlannedOutput output, Function<Input, Task> task) {
    PlannedInput input = PlannedInput.of(output, "preview");
    Hop hop = input.hops().get(0);
    output.readers().clear();
    output.readers().add(hop);
    List<PlannedOutput> unread =
        Stream.of(PlannedOutput.MAIN, PlannedOutput.ERRORS)
            .map(name -> new PlannedOutput(hop.reader(), name, List.of(), new AtomicInteger()))
            .toList();
    return owner.with(Plan.of(task.apply(input)).closingEarly(), List.of(input), unread);
  }
}
