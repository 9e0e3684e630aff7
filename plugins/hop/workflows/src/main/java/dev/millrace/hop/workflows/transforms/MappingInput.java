package dev.millrace.hop.workflows.transforms;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import java.util.List;

/** The way into a mapping. All the fields pass, and those that it lists must be among them. */
@ExtensionOf(point = TransformTranslator.class, name = "mappinginput")
public final class MappingInput implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.copiesAreOne();
    // Hop no longer reads it.
    options.ignore("fields/select_unspecified");
    List<HopField> listed = Ends.listed(options);
    return flow -> {
      Rows rows = Ends.in(flow, listed);
      listed.forEach(field -> rows.field(field.name()));
      flow.give(rows);
    };
  }
}
