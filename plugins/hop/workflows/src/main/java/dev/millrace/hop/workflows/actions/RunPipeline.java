package dev.millrace.hop.workflows.actions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.workflows.Effects;
import java.util.List;

/** Runs a pipeline. */
@ExtensionOf(point = ActionTranslator.class, name = "pipeline")
public final class RunPipeline implements Effects.Translator {
  @Override
  public List<NativeAction> translate(Options options, Site site, Effects effects) {
    NativeAction run = Launch.read("pipeline", options, site, effects);
    return options.flag("clear_rows") && !options.flag("exec_per_row")
        ? List.of(new NativeAction("set", Settings.with("clear-rows", true)), run)
        : List.of(run);
  }
}
