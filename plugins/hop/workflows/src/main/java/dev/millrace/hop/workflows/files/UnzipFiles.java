package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.workflows.files.RowTexts.Role;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Unpacks an archive or a folder's archives, and may then delete them or move them away. */
@ExtensionOf(point = ActionTranslator.class, name = "unzip")
public final class UnzipFiles implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    FileSteps steps = new FileSteps(options, site);
    options.off("setOriginalModificationDate");
    steps.successCondition("nr_limit");
    steps.addTargetsIf(options.flag("addfiletoresult"));
    boolean removes = ZipFiles.afterwards(options, steps, "afterunzip", "create_move_to_directory");
    Live name = steps.stamped(true, "adddate", "addtime", "SpecifyFormat", "date_time_format");
    if (options.flag("addOriginalTimestamp") && name != null) {
      throw new Unsupported("the option addOriginalTimestamp");
    }
    Live rename =
        options.flag("rootzip")
            ? Live.of("{archive}/{folder}", Objects.requireNonNullElse(name, new Live("{name}")))
            : name == null ? null : Live.of("{folder}", name);
    boolean byRows = options.flag("isfromprevious");
    options.ignore("zipfilename", "wildcardSource");
    if (byRows) {
      steps.fromRows("unzip", Role.SOURCE, Role.NAMES);
    }
    String source = byRows ? "" : options.required("zipfilename");
    String names = ofNames(options, "wildcard", site);
    String except = ofNames(options, "wildcardexclude", site);
    steps.add(
        FileSteps.onClash(
            options.choice(
                "iffileexists",
                Map.of(
                    "",
                    "skip",
                    "SKIP",
                    "skip",
                    "0",
                    "skip",
                    "1",
                    "overwrite",
                    "2",
                    "keep-both",
                    "3",
                    "fail")),
            FileSteps.step(
                "unzip",
                byRows ? null : removes ? steps.doomed(source) : steps.path(source),
                "pick",
                steps.pick(byRows ? "" : ofNames(options, "wildcardSource", site), "", false),
                "members",
                names.isEmpty() && except.isEmpty() ? null : steps.pick(names, except, false),
                "to",
                steps.path(options.required("targetdirectory")),
                "rename",
                rename,
                "needs-folder",
                options.flag("createfolder") ? null : true)));
    return steps.actions();
  }

  /** Hop also tries a wildcard on a file's whole address. */
  static String ofNames(Options options, String key, Site site) {
    if (site.variables().peek(options.text(key)).matches("(?s)[^\\[]*/.*")) {
      throw new Unsupported("a folder in the option " + key);
    }
    return options.text(key);
  }
}
