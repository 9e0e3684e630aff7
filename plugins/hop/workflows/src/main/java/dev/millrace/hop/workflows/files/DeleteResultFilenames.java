package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import java.util.List;

/** Takes names out of the result, and leaves their files. */
@ExtensionOf(point = ActionTranslator.class, name = "delete_result_filenames")
public final class DeleteResultFilenames implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    String names = options.text("wildcard");
    String except = options.text("wildcardexclude");
    options.ignore("foldername");
    return List.of(
        options.flag("specify_wildcard")
            ? AddResultFilenames.changing(
                Settings.with(
                    "list", ResultFiles.list(site.variables()),
                    "drop", FileSteps.pick(site.variables(), names, except, false)))
            : ResultFiles.clearing());
  }
}
