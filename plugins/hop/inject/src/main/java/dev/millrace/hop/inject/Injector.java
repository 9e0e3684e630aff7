package dev.millrace.hop.inject;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;

/** The usual place for the rows that are streamed into a template. It passes them on. */
@ExtensionOf(point = TransformTranslator.class, name = "injector")
public final class Injector implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    // They are for Hop's editor; the rows keep their own fields.
    options.ignore("fields");
    return flow -> flow.give(flow.input());
  }
}
