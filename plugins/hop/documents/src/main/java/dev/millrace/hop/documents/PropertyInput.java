package dev.millrace.hop.documents;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.documents.AddedFields.Column;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.input.DetailField;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.project.FileList;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A row for each key of properties files. */
@ExtensionOf(point = TransformTranslator.class, name = "propertyinput")
public final class PropertyInput implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.readsCommitted(Store.FILES);
    options.only("file_type", "property");
    options.off("ini_section");
    // The encoding and the section are those of an INI file.
    options.ignore("isaddresult", "encoding", "section", "ini_section_field");
    boolean fromField = options.flag("filefield");
    String field = options.text("filename_Field");
    // Hop saves the option for subfolders, and never looks in them.
    FileList files =
        new FileList(
            FileList.read(options, !fromField).entries().stream()
                .map(
                    each ->
                        new FileList.Entry(
                            each.name(), each.mask(), each.exclude(), each.required(), false))
                .toList());
    List<Column> columns =
        options.all("fields/field").stream()
            .map(
                each ->
                    Column.read(
                        each, each.choice("column", Map.of("key", "key", "value", "", "", ""))))
            .toList();
    boolean resets = options.flag("resetrownumber");
    int limit = options.integer("limit", 0);
    if (resets && limit > 0) {
      throw new Unsupported("a limit on rows that are numbered in each file");
    }
    List<DetailField> facts = new ArrayList<>();
    facts.add(DetailField.read(options, "include", FileDetail.PATH, 500));
    facts.add(
        DetailField.read(options, "rownum", resets ? FileDetail.ROW : FileDetail.ROW_NUMBER, 10));
    facts.addAll(DetailField.aboutTheFile(options));
    boolean resolves = options.flag("resolvevaluevariable");
    return flow -> {
      if (flow.handlesErrors()) {
        throw new Unsupported("an error hop from a PropertyInput");
      }
      Rows input = fromField ? flow.input() : null;
      AddedFields added =
          new AddedFields(input == null ? List.of() : input.names(), flow.variables());
      Map<String, Object> settings = AddedFields.source(flow, input, field, files);
      settings.putAll(
          with(
              "fields", added.columns(columns),
              "details", added.facts(facts),
              "resolve", onlyIf(resolves),
              "variables", resolves ? FileList.variablesOf(flow.site()) : null,
              "limit", limit > 0 ? limit : null));
      added.give(flow, input, "hop-properties", settings);
    };
  }
}
