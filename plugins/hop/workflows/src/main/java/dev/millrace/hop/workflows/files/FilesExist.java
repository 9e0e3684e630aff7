package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Tests whether all of some files or folders are there. */
@ExtensionOf(point = ActionTranslator.class, name = "files_exist")
public final class FilesExist implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    List<NativeAction> tests = new ArrayList<>();
    for (Options field : options.all("fields/field")) {
      String names = field.text("filemask");
      String except = field.text("exclude_filemask");
      boolean subfolders = field.flag("include_subfolders");
      Map<String, Object> with =
          Settings.with("file", site.variables().path(field.required("name")));
      with.putAll(
          names.isEmpty() && except.isEmpty()
              ? Map.of("globs", false)
              : Map.of("pick", FileSteps.pick(site.variables(), names, except, subfolders)));
      tests.add(new NativeAction("file-exists", with));
    }
    // Older versions saved this, and never used it.
    options.ignore("filename");
    return tests;
  }
}
