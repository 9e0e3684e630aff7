package dev.millrace.hop.workflows.actions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import java.util.List;

/** Succeeds, whatever came before. */
@ExtensionOf(point = ActionTranslator.class, name = "success")
public final class Success implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {
    return List.of();
  }
}
