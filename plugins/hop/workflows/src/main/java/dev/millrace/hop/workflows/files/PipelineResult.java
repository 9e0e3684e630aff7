package dev.millrace.hop.workflows.files;

import dev.millrace.hop.action.ActionTranslator.NativeAction;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files that a pipeline's readers and writers would add to Hop's result. Native ones add none,
 * so the workflow lists them around the run, where the pipeline's file says which they are.
 */
public final class PipelineResult {
  private static final Set<String> READERS =
      Set.of(
          "GetFileNames",
          "TextFileInput2",
          "TextFileInput",
          "ExcelInput",
          "JsonInput",
          "getXMLData",
          "LoadFileInput");

  /** With any of these, rows or the clock name the files, or not all of them are used. */
  private static final List<String> UNSETTLED =
      List.of(
          "accept_filenames",
          "filefield",
          "IsInFields",
          "fileNameInField",
          "file/filename_in_field",
          "file/add_date",
          "file/add_time",
          "file/SpecifyFormat",
          "file/split",
          "file/haspartno",
          "file/do_not_open_new_file_init",
          "file/do_not_open_newfile_init");

  private final List<Options> adding = new ArrayList<>();
  private final Set<String> parameters;
  private final List<String> types = new ArrayList<>();

  /** Takes a pipeline's top element. */
  public PipelineResult(Options pipeline) {
    parameters = Site.parametersIn(pipeline.child("info")).keySet();
    List<Options> hops =
        pipeline.all("order/hop").stream().filter(hop -> hop.flag("enabled", true)).toList();
    for (Options transform : pipeline.all("transform")) {
      String name = transform.text("name");
      if (hops.isEmpty()
          || hops.stream()
              .anyMatch(
                  hop ->
                      hop.text("from").equalsIgnoreCase(name)
                          || hop.text("to").equalsIgnoreCase(name))) {
        types.add(transform.text("type"));
        if (transform.all("*|*/*").stream()
            .anyMatch(
                option ->
                    option.tag().matches("(?i)(is)?add.*result.*")
                        && option.text().strip().matches("(?i)y|yes|true"))) {
          adding.add(transform);
        }
      }
    }
  }

  /** Returns how many of its transforms have a type that fits a regular expression. */
  public long count(String type) {
    return types.stream().filter(each -> each.matches(type)).count();
  }

  /** Returns whether all that add only list files, which is done before much can fail. */
  public boolean onlyLists() {
    return adding.stream().allMatch(transform -> transform.text("type").equals("GetFileNames"));
  }

  /** Returns the name of a transform that adds its files, if any does. */
  public Optional<String> adder() {
    return adding.stream().findFirst().map(transform -> transform.text("name"));
  }

  /**
   * Returns an action's steps with those that list the files, or nothing if only the run can tell.
   *
   * @param passed the parameters that the action gives the pipeline
   */
  public Optional<List<NativeAction>> around(
      List<NativeAction> steps, Set<String> passed, Site site) {
    List<Map<String, Object>> read = new ArrayList<>();
    List<Map<String, Object>> written = new ArrayList<>();
    for (Options transform : adding) {
      String type = transform.text("type");
      List<List<String>> files = filesOf(transform, type);
      if (files.isEmpty()
          || UNSETTLED.stream().anyMatch(transform::flag)
          || !transform.text("limit", "0").equals("0")
          || files.stream()
              .flatMap(List::stream)
              .flatMap(text -> Variables.namesIn(text).stream())
              .anyMatch(
                  name ->
                      parameters.contains(name)
                          || passed.contains(name)
                          || name.startsWith("Internal."))) {
        return Optional.empty();
      }
      for (List<String> file : files) {
        (type.contains("Output") || type.contains("Writer") ? written : read)
            .add(
                Settings.with(
                    "file", site.variables().path(file.get(0)),
                    "pick",
                        FileSteps.pick(
                            site.variables(), file.get(1), file.get(2), file.get(3).equals("Y")),
                    "optional", true));
      }
    }
    // The inputs come first, so that a file which lands during the run is not among them.
    return Optional.of(
        Stream.of(adding(read, site), steps, adding(written, site)).flatMap(List::stream).toList());
  }

  private static List<NativeAction> adding(List<Map<String, Object>> files, Site site) {
    return files.isEmpty()
        ? List.of()
        : List.of(
            AddResultFilenames.changing(
                Settings.with("list", ResultFiles.list(site.variables()), "add", files)));
  }

  /** Returns the name, the two wildcards and the flag for subfolders of each, if they are known. */
  private static List<List<String>> filesOf(Options transform, String type) {
    if (type.equals("CSVInput") && transform.text("filename_field").isEmpty()) {
      return List.of(List.of(transform.text("filename"), "", "", "N"));
    } else if (type.equals("TextFileOutput") || type.equals("TypeExitExcelWriterTransform")) {
      String extension = transform.text("file/extention|file/extension");
      boolean one =
          transform.text("file/splitevery", "0").equals("0")
              && transform.text("compression", "None").equals("None");
      return one
          ? List.of(
              List.of(
                  transform.text("file/name") + (extension.isEmpty() ? "" : "." + extension),
                  "",
                  "",
                  "N"))
          : List.of();
    } else if (!READERS.contains(type)
        || transform.text("filter/filterfiletype").equals("only_folders")) {
      return List.of();
    }
    List<List<String>> files = new ArrayList<>();
    for (Options group : transform.all("file|files/file")) {
      for (int at = 0; at < group.all("name").size(); at++) {
        int index = at;
        List<String> file =
            Stream.of("name", "filemask", "exclude_filemask", "include_subfolders")
                .map(
                    key ->
                        group.all(key).stream()
                            .skip(index)
                            .findFirst()
                            .map(Options::text)
                            .orElse(""))
                .toList();
        if (!file.get(0).isEmpty()) {
          // With no wildcard, Hop takes the name for a file's, and never looks into a folder.
          files.add(
              file.get(1).isEmpty() && file.get(2).isEmpty()
                  ? List.of(file.get(0), "(?!)", "", "N")
                  : file);
        }
      }
    }
    return files;
  }
}
