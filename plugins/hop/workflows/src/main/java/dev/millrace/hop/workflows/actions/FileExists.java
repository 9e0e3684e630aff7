package dev.millrace.hop.workflows.actions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import java.util.List;

/** Tests for a file or folder. */
@ExtensionOf(point = ActionTranslator.class, name = "file_exists")
public final class FileExists implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {
    return List.of(Place.read(options, "filename", site).exists());
  }
}
