package dev.millrace.hop.workflows.actions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import java.util.List;
import java.util.Map;

/** Waits. */
@ExtensionOf(point = ActionTranslator.class, name = "delay")
public final class Delay implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {
    String unit = options.choice("scaletime", Map.of("", "s", "0", "s", "1", "m", "2", "h"));
    String time = options.text("maximumTimeout").strip();
    boolean usable = time.matches("\\d+") || !Variables.namesIn(time).isEmpty();
    return List.of(
        new NativeAction(
            "wait", Settings.with("for", site.variables().live((usable ? time : "0") + unit))));
  }
}
