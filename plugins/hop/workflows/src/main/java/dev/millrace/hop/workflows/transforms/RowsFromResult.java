package dev.millrace.hop.workflows.transforms;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import java.util.List;

/** Gives the rows of an earlier action, or of an executor's group. */
@ExtensionOf(point = TransformTranslator.class, name = "rowsfromresult")
public final class RowsFromResult implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    List<HopField> listed = Ends.listed(options);
    return flow -> flow.give(Ends.in(flow, listed));
  }
}
