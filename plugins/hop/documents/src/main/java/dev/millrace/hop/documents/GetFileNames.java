package dev.millrace.hop.documents;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.documents.read.HopFiles;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.input.DetailField;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.input.FileEntry;
import dev.millrace.hop.project.FileList;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A row for each file of some folders, or of the folder that each input row names. */
@ExtensionOf(point = TransformTranslator.class, name = "getfilenames")
public final class GetFileNames implements TransformTranslator {
  private static final List<DetailField> FACTS =
      List.of(
          new DetailField("filename", FileDetail.PATH, 500),
          new DetailField("short_filename", FileDetail.NAME, 500),
          new DetailField("path", FileDetail.FOLDER, 500),
          new DetailField("type", FileDetail.TYPE, 500),
          new DetailField("exists", FileDetail.EXISTS, -1),
          new DetailField("ishidden", FileDetail.HIDDEN, -1),
          new DetailField("isreadable", FileDetail.READABLE, -1),
          new DetailField("iswriteable", FileDetail.WRITABLE, -1),
          new DetailField("lastmodifiedtime", FileDetail.MODIFIED, -1),
          new DetailField("size", FileDetail.SIZE, 10),
          new DetailField("extension", FileDetail.EXTENSION, -1),
          new DetailField("uri", FileDetail.URI, -1),
          new DetailField("rooturi", FileDetail.ROOT_URI, -1));

  @Override
  public Recipe read(Options options, Traits traits) {
    traits.readsCommitted(Store.FILES);
    boolean fromField = options.flag("filefield");
    FileList files = FileList.read(options, !fromField);
    String field = options.text("filename_Field");
    String mask = options.text("wildcard_Field");
    String exclude = options.text("exclude_wildcard_Field");
    boolean subfolders = options.flag("dynamic_include_subfolders");
    FileEntry.Kind chosen =
        options.choice(
            "filter/filterfiletype",
            Map.of(
                "",
                FileEntry.Kind.FILES,
                "only_files",
                FileEntry.Kind.FILES,
                "only_folders",
                FileEntry.Kind.FOLDERS,
                "all_files",
                FileEntry.Kind.ALL));
    // Hop keeps the filter with each line of the list, so an empty list has none.
    FileEntry.Kind kind = options.all("file").isEmpty() ? FileEntry.Kind.FILES : chosen;
    boolean raises = options.flag("raiseAnExceptionIfNoFile");
    HopFiles.IfNone ifNone =
        options.flag("doNotFailIfNoFile")
            ? HopFiles.IfNone.CHECK_REQUIRED
            : raises ? HopFiles.IfNone.FAIL : null;
    List<DetailField> facts = new ArrayList<>(FACTS);
    facts.add(DetailField.read(options, "rownum", FileDetail.ROW_NUMBER, 10));
    int limit = options.integer("limit", 0);
    // Nothing that is translated reads the list of result files.
    options.ignore("isaddresult", "filter");
    return flow -> {
      Rows input = fromField ? flow.input() : null;
      AddedFields added =
          new AddedFields(input == null ? List.of() : input.names(), flow.variables());
      Map<String, Object> settings =
          input == null
              ? with("files", files.settings(flow.variables()))
              : with(
                  "field",
                  input.field(field).name(),
                  "mask-field",
                  mask.isEmpty() ? null : input.field(mask).name(),
                  "exclude-field",
                  exclude.isEmpty() ? null : input.field(exclude).name(),
                  "subfolders",
                  onlyIf(subfolders),
                  "variables",
                  FileList.variablesOf(flow.site()));
      settings.putAll(
          with(
              "kind",
              kind,
              "if-none",
              ifNone,
              "limit",
              limit > 0 ? limit : null,
              "details",
              added.facts(facts)));
      added.give(flow, input, "hop-files", settings);
    };
  }
}
