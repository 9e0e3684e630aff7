package dev.millrace.testkit;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.data.Batch;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The transform that keeps the rows of an output for a trial. */
final class CollectedRows implements Transform<CollectedRows.Settings> {
  static final String TYPE = "collected-rows";

  record Settings(String name) {}

  final Map<String, Rows> tables = new ConcurrentHashMap<>();

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.input();
    Rows rows = Rows.of(input.fields());
    tables.put(settings.name(), rows);
    return Plan.of(
        context -> {
          for (Batch batch = context.next(input); batch != null; batch = context.next(input)) {
            for (int row = 0; row < batch.size(); row++) {
              rows.add(batch.row(row));
            }
          }
        });
  }
}
