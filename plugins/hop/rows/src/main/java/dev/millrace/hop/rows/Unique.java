package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Adjacent;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Ordering;
import dev.millrace.hop.value.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps the first of adjacent rows with equal keys, and may count them. */
@ExtensionOf(point = TransformTranslator.class, name = "unique")
public final class Unique implements TransformTranslator {
  private record Key(String name, boolean ignoreCase) {
    HopField in(Rows rows) {
      HopField field = rows.field(name);
      return new Ordering(field.ordering().descending(), ignoreCase, field.ordering().collator())
          .on(field);
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    boolean counts = options.flag("count_rows");
    String counter = options.text("count_field");
    Duplicates duplicates = Duplicates.read(options);
    List<Key> keys =
        options.all("fields/field").stream()
            .map(field -> new Key(field.text("name"), field.flag("case_insensitive")))
            .toList();
    return flow -> {
      Rows input = flow.input();
      List<HopField> by =
          keys.isEmpty() ? input.fields() : keys.stream().map(key -> key.in(input)).toList();
      String run = input.freeName("hop_run");
      Rows numbered = Adjacent.numbered(input, by, run).describe(by);
      String count = input.freeName(counts ? counter : "hop_count");
      if (duplicates.areWanted(flow)) {
        Rows later =
            numbered
                .then("window", with("by", List.of(run), "fields", Map.of(count, "row_number()")))
                .then("filter", with("where", Sql.name(count) + " > 1"));
        duplicates.reject(
            flow,
            counts
                ? later
                    .calculate(
                        Map.of(new HopField(count, HopType.INTEGER), Sql.name(count) + " - 1"))
                    .drop(List.of(run))
                : later.keep(input.names()),
            keys.stream().map(Key::name).toList(),
            "UNR001");
      }
      Rows firsts =
          counts
              ? counted(numbered, input.fields(), run, count)
              : numbered.then("unique", with("by", List.of(run)));
      flow.give(firsts.drop(List.of(run)));
    };
  }

  private static Rows counted(Rows numbered, List<HopField> fields, String run, String count) {
    Map<String, String> aggregates = new LinkedHashMap<>();
    fields.forEach(field -> aggregates.put(field.name(), Sql.call("first", field.sql())));
    aggregates.put(count, "count(*)");
    return numbered.then("group", with("by", List.of(run), "aggregates", aggregates));
  }
}
