package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import java.util.List;
import java.util.Map;

/** Tests whether a folder is there and holds no file, or none that a wildcard picks. */
@ExtensionOf(point = ActionTranslator.class, name = "folder_is_empty")
public final class FolderIsEmpty implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    Live folder = site.variables().path(options.required("foldername"));
    options.ignore("wildcard");
    String names = options.flag("specify_wildcard") ? options.text("wildcard") : "";
    Map<String, Object> pick =
        FileSteps.pick(site.variables(), names, "", options.flag("include_subfolders"));
    return List.of(
        new NativeAction("file-exists", Settings.with("file", folder, "globs", false)),
        new NativeAction(
            "file-exists", Settings.with("file", folder, "pick", pick, "absent", true)));
  }
}
