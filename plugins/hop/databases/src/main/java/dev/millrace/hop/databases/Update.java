package dev.millrace.hop.databases;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Changes the rows that a row finds. */
@ExtensionOf(point = TransformTranslator.class, name = "update")
public final class Update implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.writes(Store.DATABASES);
    Target.Name name = Target.Name.read(options, "lookup/");
    traits.connects(name.connection());
    List<Condition> keys = Condition.required(options);
    List<Writing.Value> values =
        options.all("lookup/value").stream()
            .map(
                item ->
                    new Writing.Value(
                        item.required("name"), item.text("rename", item.text("name"))))
            .toList();
    if (values.isEmpty()) {
      throw new Refusal("it has no fields to write");
    }
    boolean looks = !options.flag("skip_lookup");
    boolean mustFind = !options.flag("error_ignored") && looks;
    String flag = options.text("ignore_flag_field");
    options.ignore("commit", "use_batch");
    return flow -> {
      flow.codeErrors("UPD001");
      Writing writing = new Writing(name, flow);
      List<Writing.Value> others =
          values.stream().filter(value -> !Writing.isKey(value, keys)).toList();
      if (!mustFind
          && flag.isEmpty()
          && writing.findsBy(keys)
          && !others.isEmpty()
          && !Writing.changesKey(values, keys)) {
        List<Writing.Value> all =
            Stream.concat(Writing.valuesOf(keys).stream(), others.stream()).toList();
        flow.give(
            writing.values.without(
                writing.load(all, "mode", "update", "keys", writing.keys(keys))));
        return;
      }
      String sql = writing.update(values, keys);
      String count = Rows.freeName("rows_found", writing.values.names());
      Rows rows = writing.run(sql, Map.of(count, "updated"));
      rows =
          mustFind
              ? Results.required(
                  flow,
                  rows,
                  count + " > 0",
                  "the table " + writing.table.setting() + " has no row to update for these keys")
              : rows;
      flow.give(
          Results.joined(
              rows,
              writing.input,
              flag.isEmpty()
                  ? List.of()
                  : List.of(
                      Map.entry(
                          new HopField(flag, HopType.BOOLEAN), looks ? count + " > 0" : "true"))));
    };
  }
}
