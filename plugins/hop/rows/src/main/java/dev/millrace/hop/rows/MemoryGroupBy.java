package dev.millrace.hop.rows;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import java.util.ArrayList;
import java.util.List;

/** Gives one row for each key, wherever its rows are. */
@ExtensionOf(point = TransformTranslator.class, name = "memorygroupby")
public final class MemoryGroupBy implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    boolean atLeastOne = options.flag("give_back_row");
    List<String> keys =
        options.all("group/field").stream().map(field -> field.text("name")).toList();
    List<Aggregation> aggregations = Aggregation.readAll(options);
    return flow -> {
      Rows input = flow.input();
      List<String> names =
          new ArrayList<>(keys.stream().map(key -> input.field(key).name()).distinct().toList());
      Summary summary = new Summary(flow, input, List.copyOf(names));
      List<HopField> added = new ArrayList<>();
      for (Aggregation aggregation : aggregations) {
        HopField field = aggregation.field(input, Rows.freeName(aggregation.name(), names), true);
        names.add(field.name());
        added.add(field);
        summary.add(aggregation, field);
      }
      flow.give(summary.rows(atLeastOne).keep(names).describe(added));
    };
  }
}
