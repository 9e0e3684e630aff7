package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import java.util.List;
import java.util.Map;

/** Copies, moves or deletes the files that the result names. */
@ExtensionOf(point = ActionTranslator.class, name = "copy_move_result_filenames")
public final class ProcessResultFilenames implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    FileSteps steps = new FileSteps(options, site);
    steps.successCondition("nr_errors_less_than");
    options.ignore("foldername", "wildcard", "wildcardexclude");
    boolean picks = options.flag("specify_wildcard");
    Live files =
        picks
            ? steps.fromResult(options.text("wildcard"), options.text("wildcardexclude"))
            : steps.fromResult("", "");
    String verb =
        options.choice(
            "action", Map.of("", "copy", "copy", "copy", "move", "move", "delete", "delete"));
    steps.dropSourcesIf(options.flag("RemovedSourceFilename", true) || verb.equals("delete"));
    if (verb.equals("delete")) {
      options.ignore(
          "destination_folder",
          "add_date",
          "add_time",
          "SpecifyFormat",
          "date_time_format",
          "AddDateBeforeExtension",
          "OverwriteFile",
          "CreateDestinationFolder",
          "AddDestinationFilename");
      steps.add(FileSteps.step(verb, files, "globs", false));
      return steps.actions();
    }
    steps.addTargetsIf(options.flag("AddDestinationFilename", true));
    steps.add(
        FileSteps.onClash(
            options.flag("OverwriteFile") ? "overwrite" : "skip",
            FileSteps.step(
                verb,
                files,
                "to",
                steps.into(options.required("destination_folder")),
                "rename",
                steps.stamped(
                    options.flag("AddDateBeforeExtension"),
                    "add_date",
                    "add_time",
                    "SpecifyFormat",
                    "date_time_format"),
                "needs-folder",
                options.flag("CreateDestinationFolder") ? null : true)));
    return steps.actions();
  }
}
