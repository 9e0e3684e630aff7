package dev.millrace.engine.rehearsal;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.plan.Hop;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plan.PlannedOutput;
import dev.millrace.engine.plan.ResolvedPlan;
import dev.millrace.engine.plan.SendRule;
import dev.millrace.engine.planner.Preview;
import dev.millrace.engine.planner.TransformBuilder;
import dev.millrace.engine.yaml.RefusedException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps the rows of the outputs that a test watches. */
public final class Taps {
  private static final int MOST_ROWS = 1_000_000;

  /** What one output has given. */
  public record Kept(List<Field> fields, List<Batch> batches) {}

  private final Map<String, Kept> kept = new HashMap<>();

  /**
   * Returns a plan with a tap between an output and all its readers, where it sees every row.
   *
   * @throws RefusedException if there is no such output
   */
  public ResolvedPlan add(ResolvedPlan plan, String reference, Place place) {
    PlannedOutput output = Preview.outputOf(plan, reference, place);
    List<Batch> batches = new CopyOnWriteArrayList<>();
    kept.put(reference, new Kept(output.fields(), batches));
    String name = reference + " (watched)";
    SendRule send = SendRule.of(plan.ownerOf(output).sendOf(output));
    boolean positioned = plan.readersOf(output).stream().anyMatch(Hop::keepsPositions);
    TransformBuilder tap =
        new TransformBuilder(name, place, "test", send)
            .reading(new Hop(output, name, 0, Hop.WHOLE, positioned));
    Input input = tap.input();
    return plan.inserting(
        tap.build(Plan.of(context -> keep(input, batches, context)).keepingOrder().writing()));
  }

  /** Returns, after the run, the rows of each output. */
  public Map<String, Kept> kept() {
    return kept;
  }

  private static void keep(Input input, List<Batch> batches, Context context) {
    long rows = 0;
    for (Batch batch = context.next(input); batch != null; batch = context.next(input)) {
      rows += batch.size();
      if (rows > MOST_ROWS) {
        throw new Failure("it gives more than the 1,000,000 rows that a test can compare");
      }
      batches.add(batch);
      context.emit(batch);
    }
  }
}
