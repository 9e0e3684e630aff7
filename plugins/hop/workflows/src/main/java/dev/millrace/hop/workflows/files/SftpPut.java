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
import dev.millrace.hop.workflows.files.RowTexts.Role;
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
    String verb = deletes ? "move" : "copy";
    Map<String, Object> step = FileSteps.step("to", target, "overwrite", true);
    List<NativeAction> actions = new ArrayList<>();
    if (fromRows && fromResult) {
      throw new Unsupported("sending the files of both the rows and the result");
    } else if (fromRows) {
      steps.fromRows(verb, Role.SOURCE);
    } else if (fromResult) {
      step.put(verb, steps.fromResult("", ""));
    } else {
      Live folder = steps.doomed(options.required("localdirectory"));
      Map<String, Object> pick = steps.pick(options.text("wildcard"), "", false);
      step.put(verb, folder);
      step.put("pick", pick);
      if (!options.flag("successWhenNoFile")) {
        actions.add(new NativeAction("file-exists", Settings.with("file", folder, "pick", pick)));
      }
    }
    steps.add(step);
    if (after.equals("move")) {
      steps.thenMove(
          options.required("destinationfolder"),
          options.flag("createdestinationfolder"),
          "overwrite",
          null);
    }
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
