package dev.millrace.hop.reshaping;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives one row of nulls if there are no rows, and otherwise none. */
@ExtensionOf(point = TransformTranslator.class, name = "detectemptystream")
public final class DetectEmptyStream implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    return flow -> {
      if (!flow.getsRows()) {
        flow.give(flow.source("generate", with("rows", 1)));
        return;
      }
      Rows input = flow.input();
      String count = input.freeName("rows");
      Map<HopField, String> nulls = new LinkedHashMap<>();
      input.fields().forEach(field -> nulls.put(field, Sql.constant(null, field.type().type())));
      flow.give(
          input
              .then("group", with("aggregates", Map.of(count, "count(*)")))
              .then("filter", with("where", count + " = 0"))
              .calculate(nulls)
              .drop(List.of(count)));
    };
  }
}
