package dev.millrace.engine.plan;

import dev.millrace.api.Plan;
import dev.millrace.api.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One transform, ready to run.
 *
 * @param inputs in the order in which the transform asked for them
 * @param outputs the main one first, and {@code errors} last
 * @param slots how many values its field writers can set in a row
 * @param addedBecause why the planner added it, if the file does not have it
 * @param basis null if the engine has made it, and no plugin
 */
public record PlannedTransform(
    String name,
    Place place,
    TransformOptions options,
    Plan plan,
    ClassLoader classLoader,
    Copies copyRule,
    List<PlannedInput> inputs,
    List<PlannedOutput> outputs,
    int slots,
    Effects effects,
    @Nullable String addedBecause,
    @Nullable Basis basis) {
  public String type() {
    return options.type();
  }

  /** Returns the copies that it starts with. */
  public int copies() {
    return copyRule.atStart();
  }

  /** Returns whether the run adds copies while they help. */
  public boolean isTuned() {
    return copyRule.choice() == Copies.Choice.DURING_RUN;
  }

  /** Returns whether a user could give it more copies. */
  public boolean allowsCopies() {
    return addedBecause == null && Copies.areAllowed(plan.work());
  }

  public Send sendOf(PlannedOutput output) {
    return Objects.requireNonNullElse(options.sendOf(output.name()), Send.DISTRIBUTE);
  }

  public PlannedOutput main() {
    return outputs.get(0);
  }

  public PlannedOutput errors() {
    return outputs.get(outputs.size() - 1);
  }

  /** Returns the hops that it reads. */
  public List<Hop> hops() {
    List<Hop> hops = new ArrayList<>();
    inputs.forEach(input -> hops.addAll(input.hops()));
    return hops;
  }

  /** Returns the input whose rows the engine feeds to it, and which its error rows resemble. */
  public PlannedInput primaryInput() {
    return inputs.stream()
        .filter(input -> input.role().equals(PlannedInput.MAIN))
        .findFirst()
        .orElse(inputs.get(0));
  }

  /** Returns whether rows are dealt to its copies by key. */
  public boolean isPartitioned() {
    return inputs.stream().anyMatch(input -> input.key() != null);
  }

  /** Returns whether each copy's main output is a hop of its own, to a recombiner. */
  public boolean givesShares() {
    return copies() > 1 && plan.work() instanceof Work.InShares;
  }

  /** Returns whether it must see all its rows even if nothing reads its own. */
  public boolean runsToItsEnd() {
    return plan.writes() || effects.writesFiles() || !effects.sideEffects().isEmpty();
  }

  /** Returns a stand-in that does other work in one copy, and writes nothing. */
  public PlannedTransform doing(Plan other) {
    return new PlannedTransform(
        name,
        place,
        options,
        other,
        classLoader,
        Copies.ONE,
        inputs,
        outputs,
        0,
        Effects.NONE,
        addedBecause,
        null);
  }

  PlannedTransform withHops(UnaryOperator<Hop> change) {
    return with(copyRule, inputs.stream().map(input -> input.withHops(change)).toList(), outputs);
  }

  public PlannedTransform with(Copies copies, List<PlannedInput> in, List<PlannedOutput> out) {
    return new PlannedTransform(
        name,
        place,
        options,
        plan,
        classLoader,
        copies,
        in,
        out,
        slots,
        effects,
        addedBecause,
        basis);
  }
}
