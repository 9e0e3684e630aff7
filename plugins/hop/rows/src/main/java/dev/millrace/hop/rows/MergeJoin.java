package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Joins two inputs by key. Null matches null, and the rows come in the order of the keys. */
@ExtensionOf(point = TransformTranslator.class, name = "mergejoin")
public final class MergeJoin implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.copiesAreOne();
    String kind =
        options.choice(
            "join_type",
            Map.of(
                "INNER",
                "inner",
                "LEFT OUTER",
                "left",
                "RIGHT OUTER",
                "right",
                "FULL OUTER",
                "full"));
    String first = traits.readsApart(options.text("transform1|step1"));
    String second = traits.readsApart(options.text("transform2|step2"));
    List<String> firstKeys = options.all("keys_1/key").stream().map(Options::text).toList();
    List<String> secondKeys = options.all("keys_2/key").stream().map(Options::text).toList();
    return flow -> {
      boolean outer = !kind.equals("inner");
      Rows left = outer ? Layouts.needed(flow, first, second) : flow.from(first);
      Rows original = outer ? Layouts.needed(flow, second, first) : flow.from(second);
      Rows right = Layouts.beside(left, original);
      flow.give(
          join(
              flow,
              kind,
              left,
              firstKeys.stream().map(left::field).toList(),
              right,
              secondKeys.stream()
                  .map(key -> right.fields().get(original.fields().indexOf(original.field(key))))
                  .toList()));
    };
  }

  private static Rows join(
      Flow flow, String kind, Rows left, List<HopField> by, Rows right, List<HopField> others) {
    List<String> mine = new ArrayList<>();
    List<String> theirs = new ArrayList<>();
    for (int i = 0; i < Math.min(by.size(), others.size()); i++) {
      HopType type = Keys.commonType(by.get(i), others.get(i));
      mine.add(Keys.comparable(left, by.get(i), type, by.get(i)));
      theirs.add(Keys.comparable(right, others.get(i), type, by.get(i)));
    }
    Keys leftKeys = Keys.of(left, mine.isEmpty() ? List.of("1") : mine, "hop_left_");
    Keys rightKeys = Keys.of(right, mine.isEmpty() ? List.of("1") : theirs, "hop_right_");
    Map<String, String> pairs = leftKeys.matching(rightKeys);
    Rows joined =
        flow.add(
            "join",
            with("kind", kind, "keys", pairs, "match-nulls", true),
            Map.of("left", List.of(leftKeys.rows()), "right", List.of(rightKeys.rows())));
    List<String> helpers = new ArrayList<>(leftKeys.added());
    helpers.addAll(rightKeys.added());
    if (!mine.isEmpty() && List.of("right", "full").contains(kind)) {
      // The native join gives unmatched right rows last.
      Keys either =
          Keys.of(
              joined,
              pairs.entrySet().stream()
                  .map(
                      pair ->
                          Sql.call("coalesce", Sql.name(pair.getKey()), Sql.name(pair.getValue())))
                  .toList(),
              "hop_key_");
      joined = either.rows().then("sort", with("by", either.order(by)));
      helpers.addAll(either.added());
    }
    return joined.drop(helpers);
  }
}
