package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Neighbours;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.List;

/** Keeps the rows that meet a condition, or sends both kinds to targets of their own. */
@ExtensionOf(point = TransformTranslator.class, name = "filterrows")
public final class FilterRows implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    Condition condition = Condition.read(options.child("compare/condition"));
    String yes = options.text("send_true_to");
    String no = options.text("send_false_to");
    return flow -> {
      Rows input = flow.input();
      Rows kept = input.then("filter", with("where", condition.sql(input, flow.variables())));
      if (!anyExists(flow, List.of(yes, no))) {
        flow.give(kept);
      } else if (yes.equals(no)) {
        flow.give(yes, input);
      } else {
        flow.give(yes, kept);
        flow.give(no, kept.output("rejected"));
      }
    };
  }

  /** The name of a target that has been deleted can stay in the file, and then means nothing. */
  private static boolean anyExists(Flow flow, List<String> targets) {
    return !targets.stream().allMatch(String::isEmpty)
        && Neighbours.of(flow).stream().anyMatch(other -> targets.contains(other.text("name")));
  }
}
