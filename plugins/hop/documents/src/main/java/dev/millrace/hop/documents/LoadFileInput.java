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
import dev.millrace.hop.project.FileScheme;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A row for each file, with all its content. */
@ExtensionOf(point = TransformTranslator.class, name = "loadfileinput")
public final class LoadFileInput implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.readsCommitted(Store.FILES);
    options.ignore("addresultfile");
    boolean fromField = options.flag("IsInFields");
    String field = options.text("DynamicFilenameField");
    FileList files = FileList.read(options, !fromField);
    List<Column> columns = options.all("fields/field").stream().map(LoadFileInput::column).toList();
    List<DetailField> facts = new ArrayList<>();
    facts.add(DetailField.read(options, "include", FileDetail.PATH, 250));
    facts.add(DetailField.read(options, "rownum", FileDetail.ROW_NUMBER, 10));
    facts.addAll(DetailField.aboutTheFile(options));
    // Here the size is among the other fields.
    facts.removeIf(fact -> fact.detail() == FileDetail.SIZE);
    String encoding = options.text("encoding");
    int limit = options.integer("limit", 0);
    Map<String, Object> rules =
        with(
            "encoding",
            encoding.isEmpty() ? null : encoding,
            "skip-empty",
            onlyIf(options.flag("IsIgnoreEmptyFile")),
            "skip-missing",
            onlyIf(options.flag("IsIgnoreMissingPath")),
            "limit",
            limit > 0 ? limit : null);
    return flow -> {
      Variables variables = flow.variables();
      if (flow.handlesErrors()) {
        throw new Unsupported("an error hop, to which Hop sends nothing,", "remove it");
      } else if (!fromField
          && files.entries().stream()
              .anyMatch(entry -> FileScheme.unpacks(variables.peek(entry.name())))) {
        throw new Unsupported("loading a listed file at gz: or bz2:", "give its name in a field");
      }
      Rows input = fromField ? flow.input() : null;
      AddedFields added = new AddedFields(input == null ? List.of() : input.names(), variables);
      Map<String, Object> settings = AddedFields.source(flow, input, field, files);
      settings.putAll(with("fields", added.columns(columns), "details", added.facts(facts)));
      settings.putAll(rules);
      added.give(flow, input, "hop-file-content", settings);
    };
  }

  private static Column column(Options field) {
    Column column =
        Column.read(
            field, field.choice("element_type", Map.of("", "", "content", "", "size", "size")));
    boolean counts = !column.path().isEmpty() && HopType.named(field.text("type")).isEmpty();
    // A file always has a content, so nothing is ever repeated.
    return new Column(
        counts ? column.field().as(HopType.INTEGER) : column.field(),
        column.path(),
        column.trim(),
        false);
  }
}
