package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Pairs every row of each input with every row of the others, and keeps some of the pairs. */
@ExtensionOf(point = TransformTranslator.class, name = "joinrows")
public final class JoinRows implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.copiesAreOne();
    options.ignore("directory", "prefix", "cache_size");
    String main = options.text("main");
    Condition condition = Condition.read(options.child("compare/condition"));
    return flow -> {
      List<String> sources = new ArrayList<>(flow.sources());
      if (sources.contains(main)) {
        Collections.swap(sources, 0, sources.indexOf(main));
      }
      Rows pairs = sources.isEmpty() ? flow.input() : flow.from(sources.remove(0));
      for (String source : sources) {
        pairs =
            flow.add(
                "join",
                with("kind", "cross"),
                Map.of(
                    "left",
                    List.of(pairs),
                    "right",
                    List.of(Layouts.beside(pairs, flow.from(source)))));
      }
      flow.give(
          condition.isEmpty()
              ? pairs
              : pairs.then("filter", with("where", condition.sql(pairs, flow.variables()))));
    };
  }
}
