package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import java.util.List;
import java.util.Map;

/** Merges sorted hops. The copies of a sort arrive here as one. */
@ExtensionOf(point = TransformTranslator.class, name = "sortedmerge")
public final class SortedMerge implements TransformTranslator {
  private record Key(String field, boolean ascending) {}

  @Override
  public Recipe read(Options options, Traits traits) {
    traits.copiesAreOne();
    List<Key> keys =
        options.all("fields/field").stream()
            .map(field -> new Key(field.text("name"), field.flag("ascending")))
            .toList();
    return flow -> {
      List<Rows> hops =
          flow.sources().stream().flatMap(source -> flow.lanesFrom(source).stream()).toList();
      if (hops.isEmpty() || keys.isEmpty()) {
        flow.give(flow.input());
        return;
      }
      List<HopField> by = keys.stream().map(key -> field(hops.get(0), key)).toList();
      boolean alike =
          hops.stream()
              .allMatch(
                  hop ->
                      Keys.plainOrder(hop, by).isPresent()
                          && by.stream()
                              .allMatch(
                                  field ->
                                      hop.field(field.name()).ordering().equals(field.ordering())));
      Map<String, List<Rows>> inputs = Map.of("main", hops);
      // A stable sort of one hop after another is their merge, in whatever way they compare.
      Rows merged =
          alike
              ? flow.add(
                  "sorted-merge",
                  with("by", Keys.plainOrder(hops.get(0), by).orElseThrow()),
                  inputs)
              : hops.size() == 1
                  ? hops.get(0)
                  : Keys.sorted(flow.add("append", Map.of(), inputs), by);
      flow.give(merged.describe(by));
    };
  }

  private static HopField field(Rows rows, Key key) {
    HopField field = rows.field(key.field());
    return field.ordering().descending(!key.ascending()).on(field);
  }
}
