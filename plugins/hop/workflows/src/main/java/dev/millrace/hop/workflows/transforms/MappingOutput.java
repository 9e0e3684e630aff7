package dev.millrace.hop.workflows.transforms;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;

/** The way out of a mapping. */
@ExtensionOf(point = TransformTranslator.class, name = "mappingoutput")
public final class MappingOutput implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.copiesAreOne();
    return Ends::out;
  }
}
