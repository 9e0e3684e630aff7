package dev.millrace.hop.basics;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;

/** Passes rows on. */
@ExtensionOf(point = TransformTranslator.class, name = "dummy")
public final class Dummy implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.takesAnyFields();
    return flow -> flow.give(flow.input());
  }
}
