package dev.millrace.hop.workflows.transforms;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;

/** Runs a workflow for each group of rows. */
@ExtensionOf(point = TransformTranslator.class, name = "workflowexecutor")
public final class WorkflowExecutor implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    return new Executing("workflow", options, traits);
  }
}
