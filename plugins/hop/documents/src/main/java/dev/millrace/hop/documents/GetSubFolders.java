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
import java.util.List;
import java.util.Map;

/** A row for each folder at any depth below some, or below the one that each input row names. */
@ExtensionOf(point = TransformTranslator.class, name = "getsubfolders")
public final class GetSubFolders implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.readsCommitted(Store.FILES);
    boolean fromField = options.flag("foldername_dynamic");
    String field = options.text("foldername_field");
    FileList folders =
        new FileList(
            FileList.read(options, !fromField).entries().stream()
                .map(each -> new FileList.Entry(each.name(), "", "", each.required(), true))
                .toList());
    List<DetailField> facts =
        List.of(
            new DetailField("folderName", FileDetail.PATH, 500),
            new DetailField("short_folderName", FileDetail.NAME, 500),
            new DetailField("path", FileDetail.FOLDER, 500),
            new DetailField("ishidden", FileDetail.HIDDEN, -1),
            new DetailField("isreadable", FileDetail.READABLE, -1),
            new DetailField("iswriteable", FileDetail.WRITABLE, -1),
            new DetailField("lastmodifiedtime", FileDetail.MODIFIED, -1),
            new DetailField("uri", FileDetail.URI, -1),
            new DetailField("rooturi", FileDetail.ROOT_URI, -1),
            new DetailField(options.text("children_field", "childrens"), FileDetail.CHILDREN, 10),
            DetailField.read(options, "rownum", FileDetail.ROW_NUMBER, 10));
    int limit = options.integer("limit", 0);
    return flow -> {
      Rows input = fromField ? flow.input() : null;
      AddedFields added =
          new AddedFields(input == null ? List.of() : input.names(), flow.variables());
      Map<String, Object> settings =
          AddedFields.source(flow, input, flow.variables().fixed(field), folders);
      settings.putAll(
          with(
              "subfolders",
              onlyIf(fromField),
              "kind",
              FileEntry.Kind.SUBFOLDERS,
              "if-none",
              HopFiles.IfNone.CHECK_REQUIRED,
              // Hop stops one row short.
              "limit",
              limit > 0 ? Math.max(1, limit - 1) : null,
              "details",
              added.facts(facts)));
      added.give(flow, input, "hop-files", settings);
    };
  }
}
