package dev.millrace.hop.documents;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.unless;
import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.documents.AddedFields.Column;
import dev.millrace.hop.documents.read.HopJsonInput;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.input.DetailField;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.project.FileList;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The values that JSONPaths find in files, or in a field. */
@ExtensionOf(point = TransformTranslator.class, name = "jsoninput")
public final class JsonInput implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    boolean fromField = options.flag("IsInFields");
    boolean namesFile = options.flag("IsAFile");
    if (namesFile || !fromField) {
      traits.readsCommitted(Store.FILES);
    }
    if (options.flag("readurl") && fromField && !namesFile) {
      throw new Unsupported("reading JSON from an address in a field");
    }
    // Newer files have the list inside the element that held its entries.
    Options holder = options.all("file/files").isEmpty() ? options : options.child("file");
    FileList files = FileList.read(holder, !fromField);
    String field = options.text("valueField");
    boolean drops = options.flag("removeSourceField");
    List<Column> columns =
        options.all("fields/field").stream()
            .map(each -> Column.read(each, each.required("path")))
            .toList();
    List<DetailField> facts = new ArrayList<>();
    facts.add(DetailField.read(options, "include", FileDetail.PATH, 250));
    facts.add(DetailField.read(options, "rownum", FileDetail.ROW_NUMBER, 10));
    facts.addAll(DetailField.aboutTheFile(options));
    int limit = options.integer("limit", 0);
    Map<String, Object> rules =
        with(
            "require-paths", onlyIf(!options.flag("ignoreMissingPath")),
            "leaf-to-null", unless(options.flag("defaultPathLeafToNull", true)),
            "skip-empty", onlyIf(options.flag("IsIgnoreEmptyFile")),
            "require-files", onlyIf(!options.flag("doNotFailIfNoFile") && !fromField),
            "limit", limit > 0 ? limit : null);
    // Hop saves these for all its file inputs, and this one does not look at them.
    for (Options each : List.of(options, options.child("file"))) {
      each.ignore(
          "addresultfile",
          "add_to_result_filenames",
          "accept_filenames",
          "accept_field",
          "accept_transform_name",
          "passing_through_fields",
          "error_ignored",
          "skip_bad_files");
    }
    options.ignore(
        "fields/field/position",
        "fields/field/ignore",
        "files/file/type_filter",
        "file/files/file/type_filter");
    return flow -> {
      Rows input = fromField || flow.getsRows() ? flow.input() : null;
      List<String> before = new ArrayList<>(input == null ? List.of() : input.names());
      Map<String, Object> settings;
      if (fromField) {
        HopField source = flow.input().field(field);
        before.removeIf(name -> drops && name.equals(source.name()));
        settings =
            with(
                "field",
                source.name(),
                "holds",
                namesFile
                    ? HopJsonInput.Holds.FILE
                    : source.type() == HopType.JSON ? HopJsonInput.Holds.JSON : null,
                "drop",
                onlyIf(drops),
                "variables",
                namesFile ? FileList.variablesOf(flow.site()) : null);
      } else {
        settings = with("files", files.settings(flow.variables()));
      }
      AddedFields added = new AddedFields(before, flow.variables());
      settings.putAll(with("fields", added.columns(columns), "details", added.facts(facts)));
      settings.putAll(rules);
      added.give(flow, input, "hop-json-input", settings);
    };
  }
}
