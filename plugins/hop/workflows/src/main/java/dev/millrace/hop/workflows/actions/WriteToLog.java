package dev.millrace.hop.workflows.actions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Shows a message, unless Hop would hide it at its usual level. */
@ExtensionOf(point = ActionTranslator.class, name = "write_to_log")
public final class WriteToLog implements ActionTranslator {
  private static final Set<String> HIDDEN = Set.of("nothing", "detailed", "debug", "rowlevel");

  @Override
  public List<NativeAction> translate(Options options, Site site) {
    String subject = options.text("logsubject");
    String message = options.text("logmessage");
    if (HIDDEN.contains(options.text("loglevel").toLowerCase(Locale.ROOT)) || message.isEmpty()) {
      // Unlike success, this forgives nothing.
      return List.of(new NativeAction("wait", Settings.with("for", "0s")));
    }
    return List.of(
        new NativeAction(
            "log",
            Settings.with(
                "message",
                site.variables().live(subject.isEmpty() ? message : subject + ": " + message))));
  }
}
