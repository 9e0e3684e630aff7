package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.workflows.Effects;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Sends files to a folder on a server. */
@ExtensionOf(point = ActionTranslator.class, name = "sftpput")
public final class SftpPut implements Effects.Translator {
  @Override
  public List<NativeAction> translate(Options options, Site site, Effects effects) {
    FileSteps steps = new FileSteps(options, site);
    Live target = SftpServer.folder(options, site, effects);
    String after =
        options.choice(
            "aftersftpput", Map.of("", "", "nothing", "", "delete", "delete", "move", "move"));
    boolean deletes = options.flag("remove") ? !after.equals("move") : after.equals("delete");
    boolean fromRows = options.flag("copyprevious");
    boolean fromResult = options.flag("copypreviousfiles");
    options.ignore(
        "localdirectory",
        "wildcard",
        "successWhenNoFile",
        "destinationfolder",
        "createdestinationfolder",
        "addFilenameResut");
    Map<String, Object> step =
        FileSteps.step(deletes ? "move" : "copy", FileSteps.EACH, "to", target, "overwrite", true);
    if (fromRows && fromResult) {
      throw new Unsupported("sending the files of both the rows and the result");
    } else if (fromRows) {
      steps.batch("columns", List.of(FileBatch.Role.SOURCE));
    } else if (fromResult) {
      steps.batch("result-files", steps.pick("", "", false));
    } else {
      String folder = options.required("localdirectory");
      step.put(deletes ? "move" : "copy", steps.doomed(folder));
      step.put("pick", steps.pick(options.text("wildcard"), "", false));
      if (!options.flag("successWhenNoFile")) {
        steps.batch("at-least", 1);
      }
    }
    steps.add(step);
    if (after.equals("move")) {
      steps.batch(
          "then",
          FileSteps.step(
              "move",
              FileSteps.EACH,
              "to",
              steps.into(options.required("destinationfolder")),
              "overwrite",
              true,
              "needs-folder",
              options.flag("createdestinationfolder") ? null : true));
    }
    List<NativeAction> actions = new ArrayList<>();
    if (!options.flag("createRemoteFolder") && !options.text("sftpdirectory").isEmpty()) {
      // Listing a folder that is not there is an error, and this picks nothing from one that is.
      actions.add(
          new NativeAction(
              "files",
              Settings.with("copy", target, "pick", Map.of("except", ".*"), "to", target)));
    }
    actions.addAll(steps.actions());
    if (options.flag("addFilenameResut") && !deletes && after.isEmpty() && !fromResult) {
      options.off("copyprevious");
      actions.add(
          AddResultFilenames.changing(
              Settings.with(
                  "list", ResultFiles.list(site.variables()),
                  "add",
                      List.of(
                          AddResultFilenames.source(
                              site,
                              steps.path(options.text("localdirectory")),
                              options.text("wildcard"),
                              false)))));
    }
    return actions;
  }
}
