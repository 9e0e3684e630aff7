package dev.millrace.hop.workflows.actions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import java.util.List;

/** Does nothing itself. The branches that meet at it become one parallel action. */
@ExtensionOf(point = ActionTranslator.class, name = "join")
public final class Join implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {
    return List.of();
  }
}
