package dev.millrace.hop.scripts;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.Map;

/** Keeps or routes rows by a condition in Java. */
@ExtensionOf(point = TransformTranslator.class, name = "javafilter")
public final class JavaFilter implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    String condition = options.required("condition");
    JavaCode written = new JavaCode(condition);
    String ifTrue = traits.sendsTo(options.text("send_true_to"));
    String ifFalse = traits.sendsTo(options.text("send_false_to"));
    return flow -> {
      Rows input = flow.input();
      String filled = flow.variables().fixed(condition);
      JavaCode code = filled.equals(condition) ? written : new JavaCode(filled);
      String answer = input.freeName("hop_condition");
      Rows filtered =
          input
              .then(
                  "java",
                  with("fields", Map.of(answer, code.definition(HopType.BOOLEAN, input.fields()))))
              .then("filter", with("where", answer));
      if (flow.exists(ifFalse)) {
        flow.give(ifFalse, filtered.output("rejected").drop(List.of(answer)));
      }
      if (flow.exists(ifTrue)) {
        flow.give(ifTrue, filtered.drop(List.of(answer)));
      } else if (!flow.exists(ifFalse)) {
        flow.give(filtered.drop(List.of(answer)));
      }
    };
  }
}
