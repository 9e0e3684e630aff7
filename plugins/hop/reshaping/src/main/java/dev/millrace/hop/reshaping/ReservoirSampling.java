package dev.millrace.hop.reshaping;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives the sample that Hop would: of the rows that took each place in it, the last. */
@ExtensionOf(point = TransformTranslator.class, name = "reservoirsampling")
public final class ReservoirSampling implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    String rows = options.required("reservoir_sampling/sample_size");
    String seed = options.required("reservoir_sampling/seed");
    return flow -> {
      Rows input = flow.input();
      long size = whole(CloneRow.expanded(flow.variables().fixed(rows)), "sample_size");
      if (size <= 0) {
        flow.give(size == 0 ? input : input.then("filter", with("where", "false")));
        return;
      }
      String place = input.freeName("hop_place");
      long start = whole(flow.variables().fixed(seed), "seed");
      Map<String, String> last = new LinkedHashMap<>();
      input.fields().forEach(field -> last.put(field.name(), Sql.call("last", field.sql())));
      flow.give(
          input
              .then("hop-reservoir", with("size", size, "seed", start, "field", place))
              .then("group", with("by", List.of(place), "aggregates", last))
              .drop(List.of(place)));
    };
  }

  private static long whole(String text, String option) {
    if (!text.matches("[-+]?\\d{1,10}")) {
      throw new Refusal(
          "the option " + option + " must be a whole number, not " + Failure.quote(text));
    }
    return Long.parseLong(text);
  }
}
