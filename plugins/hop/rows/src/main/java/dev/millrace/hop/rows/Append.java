package dev.millrace.hop.rows;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.List;
import java.util.Map;

/** Gives the rows of one hop, and then those of another. */
@ExtensionOf(point = TransformTranslator.class, name = "append")
public final class Append implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.copiesAreOne();
    String head = traits.readsApart(options.text("head_name"));
    String tail = traits.readsApart(options.text("tail_name"));
    return flow -> {
      if (flow.lanesFrom(head).isEmpty()) {
        flow.give(flow.from(tail));
      } else if (flow.lanesFrom(tail).isEmpty()) {
        flow.give(flow.from(head));
      } else {
        Rows first = flow.from(head);
        flow.give(
            flow.add(
                "append",
                Map.of(),
                Map.of("main", List.of(first, Layouts.same(first, flow.from(tail))))));
      }
    };
  }
}
