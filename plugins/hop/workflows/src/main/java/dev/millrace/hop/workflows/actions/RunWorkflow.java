package dev.millrace.hop.workflows.actions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.workflows.Effects;
import java.util.List;

/** Runs another workflow. */
@ExtensionOf(point = ActionTranslator.class, name = "workflow")
public final class RunWorkflow implements Effects.Translator {
  @Override
  public List<NativeAction> translate(Options options, Site site, Effects effects) {
    // Left over from an action that was a pipeline's; Hop does not read it here.
    options.ignore("clear_rows");
    return List.of(Launch.read("workflow", options, site, effects));
  }
}
