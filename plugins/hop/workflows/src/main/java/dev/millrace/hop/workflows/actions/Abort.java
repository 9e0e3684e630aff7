package dev.millrace.hop.workflows.actions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import java.util.List;

/** Fails, and ends every branch. */
@ExtensionOf(point = ActionTranslator.class, name = "abort")
public final class Abort implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {
    options.ignore("loglevel", "always_log_rows");
    String message = options.text("message|messageAbort");
    return List.of(
        new NativeAction(
            "abort",
            Settings.with("message", message.isEmpty() ? null : site.variables().live(message))));
  }
}
