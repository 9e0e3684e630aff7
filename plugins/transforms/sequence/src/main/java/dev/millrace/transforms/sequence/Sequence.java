package dev.millrace.transforms.sequence;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Context;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;

/** Numbers a row from its position, so copies need no shared counter. */
@TransformType("sequence")
@Doc("Adds a field that numbers the rows in the order of the stream.")
public final class Sequence implements Transform<Sequence.Settings> {
  public record Settings(
      @Doc("The integer field to add.") String field,
      @Default("1") @Doc("The first row's number.") long start,
      @Default("1") @Doc("What each row adds to the number before it.") long step) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    planning.output().add(new Field(settings.field(), Type.INTEGER));
    long last = lastPositionThatFits(settings.start(), settings.step());
    return Plan.eachBatch(context -> batch -> number(batch, settings, last, context))
        .keepingOrder();
  }

  private static void number(Batch batch, Settings settings, long last, Context context) {
    int count = batch.size();
    while (count > 0 && batch.position(count - 1) > last) {
      count--;
    }
    long[] numbers = new long[count];
    for (int row = 0; row < count; row++) {
      numbers[row] = settings.start() + settings.step() * batch.position(row);
    }
    context.emit(
        batch.copyRange(0, count).with(LongColumn.wrap(Type.INTEGER, numbers, count, null)));
    for (int row = count; row < batch.size(); row++) {
      context.reject(batch, row, "field \"" + settings.field() + "\": integer overflow");
    }
  }

  private static long lastPositionThatFits(long start, long step) {
    if (step == 0) {
      return Long.MAX_VALUE;
    }
    // The room left, and the size of the step, always fit in an unsigned long.
    long room = step > 0 ? Long.MAX_VALUE - start : start - Long.MIN_VALUE;
    long steps = Long.divideUnsigned(room, step > 0 ? step : -step);
    return steps < 0 ? Long.MAX_VALUE : steps;
  }
}
