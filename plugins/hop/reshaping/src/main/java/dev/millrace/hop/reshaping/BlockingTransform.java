package dev.millrace.hop.reshaping;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Waits for all its rows, and then gives them all, or only the last. */
@ExtensionOf(point = TransformTranslator.class, name = "blockingtransform")
public final class BlockingTransform implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.takesAnyFields();
    options.ignore("directory", "prefix", "cache_size", "compress");
    boolean all = options.flag("pass_all_rows");
    return flow -> flow.give(all ? flow.input().then("hold", Map.of()) : last(flow.input()));
  }

  private static Rows last(Rows input) {
    String count = input.freeName("rows");
    Map<String, String> aggregates = new LinkedHashMap<>();
    input.fields().forEach(field -> aggregates.put(field.name(), Sql.call("last", field.sql())));
    aggregates.put(count, "count(*)");
    return input
        .then("group", with("aggregates", aggregates))
        .then("filter", with("where", count + " > 0"))
        .drop(List.of(count));
  }
}
