package dev.millrace.hop.workflows.transforms;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;

/** Hands its rows to whatever runs the pipeline. */
@ExtensionOf(point = TransformTranslator.class, name = "rowstoresult")
public final class RowsToResult implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.copiesAreOne();
    return Ends::out;
  }
}
