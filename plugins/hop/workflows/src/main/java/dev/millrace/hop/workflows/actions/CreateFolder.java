package dev.millrace.hop.workflows.actions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import java.util.List;

/** Makes a folder. */
@ExtensionOf(point = ActionTranslator.class, name = "create_folder")
public final class CreateFolder implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {
    Place folder = Place.read(options, "foldername", site);
    NativeAction make = new NativeAction("files", Settings.with("make-folder", folder.path()));
    return options.flag("fail_of_folder_exists") ? List.of(folder.isAbsent(), make) : List.of(make);
  }
}
