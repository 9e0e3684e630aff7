package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.workflows.Effects;
import java.util.ArrayList;
import java.util.List;

/** Fetches files from a folder on a server. */
@ExtensionOf(point = ActionTranslator.class, name = "sftp")
public final class SftpGet implements Effects.Translator {
  @Override
  public List<NativeAction> translate(Options options, Site site, Effects effects) {
    options.off("copyprevious");
    FileSteps steps = new FileSteps(options, site);
    Live source = SftpServer.folder(options, site, effects);
    String target = options.required("targetdirectory");
    List<NativeAction> actions = new ArrayList<>();
    if (options.flag("createtargetfolder")) {
      actions.add(new NativeAction("files", Settings.with("make-folder", steps.path(target))));
    }
    boolean removes = options.flag("remove");
    steps.add(
        FileSteps.step(
            removes ? "move" : "copy",
            source,
            "pick",
            steps.pick(options.text("wildcard"), "", false),
            "to",
            steps.into(target),
            "overwrite",
            true,
            "needs-folder",
            true));
    steps.addTargetsIf(options.flag("isaddresult", true));
    actions.addAll(steps.actions());
    return actions;
  }
}
