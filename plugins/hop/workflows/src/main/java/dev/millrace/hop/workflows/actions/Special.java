package dev.millrace.hop.workflows.actions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Site;
import java.util.List;

/** The start, and in old files also a dummy. */
@ExtensionOf(point = ActionTranslator.class, name = "special")
public final class Special implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {
    if (options.flag("repeat") || options.integer("schedulerType", 0) != 0) {
      throw new Unsupported(
          "a start that repeats or waits for a time", "run the workflow from a scheduler");
    }
    options.ignore(
        "start",
        "dummy",
        "intervalSeconds",
        "intervalMinutes",
        "hour",
        "minutes",
        "weekDay",
        "DayOfMonth",
        "doNotWaitOnFirstExecution");
    return List.of();
  }
}
