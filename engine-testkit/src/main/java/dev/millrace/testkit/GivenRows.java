package dev.millrace.testkit;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.data.BatchBuilder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The source that gives a trial its rows. */
final class GivenRows implements Transform<GivenRows.Settings> {
  static final String TYPE = "given-rows";

  record Settings(String name) {}

  private final Map<String, Rows> tables;

  GivenRows(Map<String, Rows> tables) {
    this.tables = tables;
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Rows rows = requireNonNull(tables.get(settings.name()));
    rows.fields().forEach(planning.output()::add);
    return Plan.of(
        context -> {
          BatchBuilder batch = new BatchBuilder(rows.fields());
          for (List<@Nullable Object> row : rows.values()) {
            batch.add(row);
            if (batch.size() >= context.batchRows() || batch.bytes() >= context.batchBytes()) {
              context.emit(batch.build());
            }
          }
          context.emit(batch.build());
        });
  }
}
