package dev.millrace.hop.documents;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.unless;
import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.documents.AddedFields.Column;
import dev.millrace.hop.documents.read.HopExcelInput;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.input.DetailField;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.project.FileList;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Passwords;
import dev.millrace.hop.project.Secrets;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of sheets, whose columns are taken by position. */
@ExtensionOf(point = TransformTranslator.class, name = "excelinput")
public final class ExcelInput implements TransformTranslator {
  private record Sheet(String name, boolean regex, int row, int column) {
    static Sheet read(Options sheet) {
      return new Sheet(
          sheet.text("name"),
          sheet.flag("is_regex"),
          sheet.integer("startrow", 0),
          sheet.integer("startcol", 0));
    }

    Map<String, Object> settings(Variables variables) {
      return with(
          "name",
          name.isEmpty() ? null : variables.live(name),
          "regex",
          onlyIf(regex && !name.isEmpty()),
          "row",
          row == 0 ? null : row,
          "column",
          column == 0 ? null : column);
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    traits.readsCommitted(Store.FILES);
    boolean fromField = options.flag("accept_filenames");
    FileList files = FileList.read(options, !fromField);
    String field = options.text("accept_field");
    String sender = options.text("accept_transform_name|accept_stepname");
    String password = options.text("password");
    List<Sheet> listed = options.all("sheets/sheet").stream().map(Sheet::read).toList();
    // Only a line that stands alone means all the sheets by having no name.
    List<Sheet> sheets =
        listed.stream().filter(sheet -> listed.size() == 1 || !sheet.name().isEmpty()).toList();
    List<Column> columns =
        options.all("fields/field").stream().map(each -> Column.read(each, "")).toList();
    List<DetailField> facts =
        new ArrayList<>(
            List.of(
                new DetailField(options.text("filefield"), FileDetail.PATH, 250),
                    new DetailField(options.text("sheetfield"), FileDetail.SHEET, 250),
                new DetailField(options.text("sheetrownumfield"), FileDetail.SHEET_ROW, 10),
                    new DetailField(options.text("rownumfield"), FileDetail.ROW_NUMBER, 10)));
    // Some files have this twice, and Hop takes the first.
    options.ignore("filefield");
    facts.addAll(DetailField.aboutTheFile(options));
    Map<String, Object> rules = rules(options);
    options.off("ignore_fields");
    // A file is read by its content. The schema and the encoding are used only by Hop's editor.
    options.ignore(
        "spreadsheet_type",
        "encoding",
        "schema_definition",
        "schemaDefinition",
        "add_to_result_filenames");
    return flow -> {
      if (columns.isEmpty()) {
        throw new Refusal("it has no fields");
      }
      Variables variables = flow.variables();
      Rows input = !fromField ? null : sender.isEmpty() ? flow.input() : flow.from(sender);
      AddedFields added = new AddedFields(List.of(), variables);
      Map<String, Object> settings = AddedFields.source(flow, input, field, files);
      settings.putAll(
          with(
              "password", password(password, flow),
              "sheets",
                  listed.isEmpty()
                      ? null
                      : sheets.stream().map(sheet -> sheet.settings(variables)).toList(),
              "fields", added.columns(columns),
              "details", added.facts(facts)));
      settings.putAll(rules);
      added.give(flow, input, "hop-excel-input", settings);
    };
  }

  private static Map<String, Object> rules(Options options) {
    boolean skips = options.flag("error_line_skipped");
    boolean tolerant = options.flag("error_ignored");
    if (tolerant) {
      options.only("error_line_files_destination_directory");
      options.only("line_number_files_destination_directory");
    }
    options.ignore(
        "bad_line_files_destination_directory",
        "bad_line_files_extension",
        "error_line_files_destination_directory",
        "error_line_files_extension",
        "line_number_files_destination_directory",
        "line_number_files_extension");
    int limit = options.integer("limit", 0);
    return with(
        "header", unless(options.flag("header")),
        "skip-empty", unless(options.flag("noempty")),
        "stop-on-empty", onlyIf(options.flag("stoponempty")),
        "strict", onlyIf(options.flag("strict_types")),
        "if-bad",
            !tolerant ? null : skips ? HopExcelInput.IfBad.SKIP_ROW : HopExcelInput.IfBad.CLEAR,
        "limit", limit > 0 ? limit : null);
  }

  /** A saved file has no value for a parameter that is a secret, or is named like one. */
  private static @Nullable Live password(String text, Flow flow) {
    Variables variables = flow.variables();
    String value = variables.peek(text);
    if (value.matches("(?s)AES2? .*")
        || (!Passwords.plain(value).equals(value)
            && variables.isSet("HOP_TWO_WAY_PASSWORD_ENCODER_SEED"))) {
      throw new Unsupported("a password that is encrypted with a key", "give it in a variable");
    } else if (text.matches("\\$\\{[^}]*}") && Secrets.isNamedLikeOne(text)) {
      return variables.live(text);
    }
    return Passwords.plain(value).isEmpty()
        ? null
        : variables.secret("PASSWORD_OF_" + flow.name().replaceAll("[^\\p{L}\\p{N}]", "_"), value);
  }
}
