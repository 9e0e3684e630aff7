package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;

/** Keeps the rows that meet a condition, or sends both kinds to targets of their own. */
@ExtensionOf(point = TransformTranslator.class, name = "filterrows")
public final class FilterRows implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    Condition condition = Condition.read(options.child("compare/condition"));
    String yes = traits.sendsTo(options.text("send_true_to"));
    String no = traits.sendsTo(options.text("send_false_to"));
    return flow -> {
      Rows input = flow.input();
      Rows kept = input.then("filter", with("where", condition.sql(input, flow.variables())));
      if (!flow.exists(yes) && !flow.exists(no)) {
        flow.give(kept);
      } else if (yes.equals(no)) {
        flow.give(yes, input);
      } else {
        flow.give(yes, kept);
        flow.give(no, kept.output("rejected"));
      }
    };
  }
}
