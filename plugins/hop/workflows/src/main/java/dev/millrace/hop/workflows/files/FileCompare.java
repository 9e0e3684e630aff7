package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import java.util.List;

/** Tests whether two files have the same bytes. */
@ExtensionOf(point = ActionTranslator.class, name = "file_compare")
public final class FileCompare implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    Live one = site.variables().path(options.required("filename1"));
    Live other = site.variables().path(options.required("filename2"));
    NativeAction compare =
        new NativeAction("file-exists", Settings.with("file", one, "same-as", other));
    return options.flag("add_filename_result")
        ? List.of(compare, AddResultFilenames.adding(site, one, other))
        : List.of(compare);
  }
}
