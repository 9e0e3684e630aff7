package dev.millrace.hop.rows;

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
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Joins any number of inputs by key. Null matches null, and the rows come in the keys' order. */
@ExtensionOf(point = TransformTranslator.class, name = "multiwaymergejoin")
public final class MultiwayMergeJoin implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.copiesAreOne();
    String kind = options.choice("join_type", Map.of("INNER", "inner", "FULL OUTER", "full"));
    List<String> sources =
        Stream.concat(
                options.all("transforms/transform").stream().map(Options::text),
                IntStream.range(0, options.integer("number_input", 0))
                    .mapToObj(i -> options.text("transform" + i)))
            .filter(source -> !source.isEmpty())
            .distinct()
            .toList();
    sources.forEach(traits::readsApart);
    List<List<String>> keys =
        options.all("keys/key").stream()
            .map(key -> List.of(key.text().strip().split("\\s*,\\s*", -1)))
            .toList();
    if (sources.isEmpty()
        || keys.size() < sources.size()
        || keys.stream().limit(sources.size()).map(List::size).distinct().count() > 1) {
      throw new Refusal("it needs inputs, each with the same number of keys");
    }
    return flow -> {
      List<Rows> inputs = Layouts.allNeeded(flow, sources);
      List<HopField> by = new ArrayList<>(keys.get(0).stream().map(inputs.get(0)::field).toList());
      for (int i = 1; i < inputs.size(); i++) {
        for (int k = 0; k < by.size(); k++) {
          HopField other = inputs.get(i).field(keys.get(i).get(k));
          by.set(k, by.get(k).as(Keys.commonType(by.get(k), other)));
        }
      }
      List<String> names = new ArrayList<>();
      List<Keys> keyed = new ArrayList<>();
      for (int i = 0; i < inputs.size(); i++) {
        keyed.add(keyed(inputs.get(i), keys.get(i), by, names, i));
      }
      // Among equal keys, Hop goes through the first input fastest.
      Keys joined = keyed.get(keyed.size() - 1);
      for (int i = keyed.size() - 2; i >= 0; i--) {
        Map<String, String> pairs = joined.matching(keyed.get(i));
        Rows rows =
            flow.add(
                "join",
                with("kind", kind, "keys", pairs, "match-nulls", true),
                Map.of("left", List.of(joined.rows()), "right", List.of(keyed.get(i).rows())));
        List<String> either = new ArrayList<>();
        pairs.forEach(
            (left, right) ->
                either.add(
                    kind.equals("full")
                        ? Sql.call("coalesce", Sql.name(left), Sql.name(right))
                        : Sql.name(left)));
        joined = Keys.of(rows, either, "hop_key_");
      }
      Rows rows = joined.rows();
      flow.give(
          (kind.equals("full") ? rows.then("sort", with("by", joined.order(by))) : rows)
              .keep(names));
    };
  }

  /** Gives an input's fields the names that they have in the result, and adds those to the rest. */
  private static Keys keyed(
      Rows input, List<String> keys, List<HopField> like, List<String> names, int number) {
    Map<HopField, String> renamed = new LinkedHashMap<>();
    for (HopField field : input.fields()) {
      String name = Rows.freeName(field.name(), names);
      names.add(name);
      renamed.put(field.named(name), field.name());
    }
    Rows rows = input.select(renamed);
    List<String> compared = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      HopField key = rows.fields().get(input.fields().indexOf(input.field(keys.get(i))));
      compared.add(Keys.comparable(rows, key, like.get(i).type(), like.get(i)));
    }
    return Keys.of(rows, compared, "hop_key_" + number + "_");
  }
}
