package com.example.shout;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.Type;
import dev.millrace.api.key.KeyEncoder;
import dev.millrace.api.run.Context;
import dev.millrace.api.settings.Doc;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

@TransformType("count-per-key")
@Doc("Numbers the rows of each key: 1, 2, 3 and so on.")
public final class CountPerKey implements Transform<CountPerKey.Settings> {
  public record Settings(
      @Doc("The fields that make the key.") List<String> by,
      @Doc("The field to add.") String into) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.input();
    KeyEncoder encoder = KeyEncoder.ofFields(input.fields(), settings.by());
    planning.output().add(new Field(settings.into(), Type.INTEGER));
    return Plan.byKey(Map.of(input, settings.by()), context -> count(input, encoder, context))
        .keepingOrder();
  }

  private static void count(Input input, KeyEncoder encoder, Context context) {
    Map<ByteBuffer, Long> counts = new HashMap<>();
    for (Batch batch = context.next(input); batch != null; batch = context.next(input)) {
      BytesColumn keys = encoder.encode(batch);
      LongColumn.Builder numbers = new LongColumn.Builder(Type.INTEGER, batch.size());
      for (int row = 0; row < batch.size(); row++) {
        byte[] key = Arrays.copyOfRange(keys.data(), keys.start(row), keys.end(row));
        numbers.add(counts.merge(ByteBuffer.wrap(key), 1L, Long::sum));
      }
      context.emit(batch.with(numbers.build()));
      context.caughtUp(input);
    }
  }
}
