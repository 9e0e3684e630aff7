package dev.millrace.hop.reshaping;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes one row of every few, with one field's values side by side and the rest of the last. */
@ExtensionOf(point = TransformTranslator.class, name = "flattener")
public final class Flattener implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    String name = options.required("field_name");
    List<String> targets =
        options.all("fields/field").stream().map(field -> field.required("name")).toList();
    return flow -> {
      Rows input = flow.input();
      HopField source = input.field(name);
      if (targets.isEmpty()) {
        throw new Refusal("it names no target field");
      }
      String row = input.freeName("hop_row");
      String group = input.freeName("hop_group");
      Map<String, String> aggregates = new LinkedHashMap<>();
      input.fields().stream()
          .filter(field -> !field.equals(source))
          .forEach(field -> aggregates.put(field.name(), Sql.call("last", field.sql())));
      List<HopField> added = new ArrayList<>();
      for (String target : targets) {
        HopField field = source.named(Rows.freeName(target, aggregates.keySet())).madeBy("");
        aggregates.put(
            field.name(),
            "last(%s) filter (where %s - %s = %s)"
                .formatted(source.sql(), row, group, added.size()));
        added.add(field);
      }
      flow.give(
          input
              .then("sequence", with("field", row, "start", 0))
              .then(
                  "calculate",
                  with("fields", Map.of(group, row + " - " + row + " % " + targets.size())))
              .then("group", with("by", List.of(group), "aggregates", aggregates))
              .describe(added)
              .drop(List.of(group)));
    };
  }
}
