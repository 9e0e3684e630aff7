package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.workflows.files.RowTexts.Role;
import java.util.List;
import java.util.Map;

/** Packs a file or a folder's files, and may then delete them or move them away. */
@ExtensionOf(point = ActionTranslator.class, name = "zip_file")
public final class ZipFiles implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    FileSteps steps = new FileSteps(options, site);
    // This changes the archive's size, but not what it holds.
    options.ignore("compressionrate");
    boolean subfolders = options.flag("include_subfolders", true);
    boolean removes = afterwards(options, steps, "afterzip", "createMoveToDirectory");
    Map<String, Object> step;
    if (options.flag("isfromprevious")) {
      options.only("stored_source_path_depth", "1", "1 : filename.txt");
      steps.fromRows("zip", Role.SOURCE, Role.NAMES, Role.EXCEPT, Role.TARGET);
      step = FileSteps.step("pick", steps.pick("", "", subfolders));
    } else {
      String source = options.required("sourcedirectory");
      // With subfolders, Hop tries it on the whole path, and so can spare a folder.
      String except =
          subfolders
              ? UnzipFiles.ofNames(options, "wildcardexclude", site)
              : options.text("wildcardexclude");
      step =
          FileSteps.step(
              "zip", removes ? steps.doomed(source) : steps.path(source),
              "pick", steps.pick(options.text("wildcard"), except, subfolders),
              "to", steps.path(options.required("zipfilename")),
              "rename",
                  steps.stamped(true, "adddate", "addtime", "SpecifyFormat", "date_time_format"));
    }
    // Each of these counts only with rows, or only without.
    options.ignore(
        "stored_source_path_depth",
        "sourcedirectory",
        "zipfilename",
        "wildcard",
        "wildcardexclude",
        "adddate",
        "addtime",
        "SpecifyFormat",
        "date_time_format");
    if (!options.flag("createparentfolder")) {
      step.put("needs-folder", true);
    }
    steps.addTargetsIf(options.flag("addfiletoresult"));
    steps.add(
        FileSteps.onClash(
            options.choice(
                "ifzipfileexists",
                Map.of(
                    "0",
                    "keep-both",
                    "1",
                    "append",
                    "",
                    "skip",
                    "2",
                    "skip",
                    "3",
                    "fail",
                    "-1",
                    "overwrite")),
            step));
    return steps.actions();
  }

  /** Reads what becomes of each source, and returns whether it goes. */
  static boolean afterwards(Options options, FileSteps steps, String key, String makesFolder) {
    options.ignore("movetodirectory");
    boolean makes = options.flag(makesFolder);
    int choice = options.choice(key, Map.of("", 0, "-1", 0, "0", 0, "1", 1, "2", 2));
    if (choice == 1) {
      steps.thenDelete();
    } else if (choice == 2) {
      steps.thenMove(options.required("movetodirectory"), makes, "overwrite", null);
    }
    return choice > 0;
  }
}
