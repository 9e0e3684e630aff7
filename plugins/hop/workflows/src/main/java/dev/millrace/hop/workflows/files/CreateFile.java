package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import java.util.ArrayList;
import java.util.List;

/** Makes an empty file, and leaves one that is there. */
@ExtensionOf(point = ActionTranslator.class, name = "create_file")
public final class CreateFile implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    Live file = site.variables().path(options.required("filename"));
    List<NativeAction> steps = new ArrayList<>();
    if (options.flag("fail_if_file_exists", true)) {
      steps.add(
          new NativeAction(
              "file-exists", Settings.with("file", file, "globs", false, "absent", true)));
    }
    steps.add(
        new NativeAction("files", Settings.with("write", "", "to", file, "existing", "skip")));
    if (options.flag("add_filename_result")) {
      steps.add(AddResultFilenames.adding(site, file));
    }
    return steps;
  }
}
