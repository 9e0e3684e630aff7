package dev.millrace.hop.reshaping;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds values from earlier and later rows of the same group. */
@ExtensionOf(point = TransformTranslator.class, name = "analyticquery")
public final class AnalyticQuery implements TransformTranslator {
  private static final int FARTHEST = 10_000;

  private record Query(String name, String subject, String function, int offset) {
    static Query read(Options field) {
      int offset = field.integer("valuefield", 0);
      if (offset < 0 || offset > FARTHEST) {
        throw new Unsupported(
            "looking " + offset + " rows away", "give a number from 0 to " + FARTHEST);
      }
      return new Query(
          field.required("aggregate"),
          field.required("subject"),
          field.choice("type", Map.of("LEAD", "lead", "LAG", "lag")),
          offset);
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    List<String> group =
        options.all("group/field").stream().map(field -> field.required("name")).toList();
    List<Query> queries = options.all("fields/field").stream().map(Query::read).toList();
    return flow -> {
      Rows input = flow.input();
      List<String> names = new ArrayList<>(input.names());
      Map<HopField, String> calls = new LinkedHashMap<>();
      for (Query query : queries) {
        HopField subject = input.field(query.subject());
        String name = Rows.freeName(query.name(), names);
        names.add(name);
        calls.put(
            subject.named(name),
            Sql.call(query.function(), subject.sql(), String.valueOf(query.offset())));
      }
      flow.give(Runs.window(input, group.stream().map(input::field).toList(), calls));
    };
  }
}
