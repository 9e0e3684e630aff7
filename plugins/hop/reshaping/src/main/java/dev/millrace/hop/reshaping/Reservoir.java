package dev.millrace.hop.reshaping;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Context;
import dev.millrace.api.settings.Doc;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** How many numbers a row draws depends on those before it, so no expression can do this. */
@TransformType("hop-reservoir")
@Doc(
    "For Hop's Reservoir sampling: gives each row that takes a place in the sample, with that place. The last row for each place is the sample.")
public final class Reservoir implements Transform<Reservoir.Settings> {
  /** Hop throws away the generator's first numbers. */
  private static final int UNUSED_DRAWS = 100;

  public record Settings(
      @Doc("The number of places.") long size,
      @Doc("The seed of the random numbers.") long seed,
      @Doc("The integer field to add, with the place, counted from 0.") String field) {
    public Settings {
      if (size < 1) {
        throw new Refusal("size", "must be 1 or more");
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.input();
    planning.output().add(new Field(settings.field(), Type.INTEGER));
    return Plan.of(context -> draw(settings, input, context));
  }

  private static void draw(Settings settings, Input input, Context context) {
    Random random = new Random(settings.seed());
    for (int i = 0; i < UNUSED_DRAWS; i++) {
      random.nextDouble();
    }
    long size = settings.size();
    long seen = 0;
    for (Batch batch = context.next(input); batch != null; batch = context.next(input)) {
      int[] taken = new int[batch.size()];
      List<Long> places = new ArrayList<>();
      for (int row = 0; row < batch.size(); row++, seen++) {
        if (seen < size || random.nextDouble() < (double) size / seen) {
          taken[places.size()] = row;
          places.add(seen < size ? seen : (long) (size * random.nextDouble()));
        }
      }
      if (!places.isEmpty()) {
        context.emit(batch.take(taken, places.size()).with(Column.of(Type.INTEGER, places)));
      }
    }
  }
}
