package dev.millrace.hop.reshaping;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.Map;

/** Adds a field that is true in the last row alone. */
@ExtensionOf(point = TransformTranslator.class, name = "detectlastrow")
public final class DetectLastRow implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    String name = options.required("resultfieldname");
    return flow -> {
      Rows input = flow.input();
      HopField last = new HopField(input.freeName(flow.variables().fixed(name)), HopType.BOOLEAN);
      flow.give(Runs.window(input, List.of(), Map.of(last, "lead(false, 1, true)")));
    };
  }
}
