package dev.millrace.hop.workflows.files;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Adds to the result's file names. */
@ExtensionOf(point = ActionTranslator.class, name = "add_result_filenames")
public final class AddResultFilenames implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {

    boolean subfolders = options.flag("include_subfolders");
    Map<String, Object> with =
        Settings.with(
            "list", options.flag("delete_all_before") ? null : ResultFiles.list(site.variables()));
    if (options.flag("arg_from_previous")) {
      options.ignore("fields");
      with.put("rows", Map.of("subfolders", subfolders));
    } else {
      with.put(
          "add",
          options.all("fields/field").stream()
              .map(
                  field ->
                      source(
                          site,
                          site.variables().path(field.required("name")),
                          field.text("filemask"),
                          subfolders))
              .toList());
    }
    return List.of(changing(with));
  }

  /** Returns the action that adds some files. */
  static NativeAction adding(Site site, Live... files) {
    return changing(
        Settings.with(
            "list", ResultFiles.list(site.variables()),
            "add", Stream.of(files).map(file -> source(site, file, "", false)).toList()));
  }

  static Map<String, Object> source(Site site, Live file, String names, boolean subfolders) {
    return Settings.with(
        "file", file, "pick", FileSteps.pick(site.variables(), names, "", subfolders));
  }

  static NativeAction changing(Map<String, Object> with) {
    return new NativeAction("hop-file-list", with, Set.of(ResultFiles.NAME));
  }
}
