package dev.millrace.hop.documents;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.unless;
import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes rows into a sheet, and passes them on. */
@ExtensionOf(point = TransformTranslator.class, name = "typeexitexcelwritertransform")
public final class ExcelWriter implements TransformTranslator {
  /** A column, with the native settings that need no fields. */
  private record Column(
      String name,
      String title,
      String format,
      String link,
      boolean formula,
      Map<String, Object> styles) {
    static Column read(Options field) {
      field.only("commentField");
      // The value's own type decides.
      field.ignore("type", "commentAuthorField");
      String format = field.text("format");
      return new Column(
          field.text("name"),
          field.text("title", field.text("name")),
          format.startsWith("Image") ? "" : format,
          field.text("hyperlinkField"),
          field.flag("formula"),
          with(
              "style",
              given(field.text("styleCell")),
              "title-style",
              given(field.text("titleStyleCell"))));
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    traits.writes(Store.FILES);
    Options file = options.child("file");
    WorkbookName name = WorkbookName.read(file, options.flag("appendLines"));
    if (!name.copyNumber()) {
      traits.copiesAreOne();
    }
    // Hop protects only the sheets of an .xls file.
    if (name.extension().equalsIgnoreCase("xls")) {
      file.off("protect_sheet");
    }
    file.ignore("protect_sheet", "password", "protected_by", "stream_data", "createParentFolder");
    options.off("ignore_fields");
    options.ignore("schemaDefinition", "schema_definition", "add_to_result_filenames");
    String sheet = file.text("sheetname", "Sheet1");
    String start = options.text("startingCell", "A1");
    String template = options.flag("template/enabled") ? options.required("template/filename") : "";
    String model =
        options.flag("template/sheet_enabled") ? options.required("template/sheetname") : "";
    Map<String, Object> rules = rules(options, file);
    options.ignore("template/filename", "template/sheetname");
    List<Column> columns = options.all("fields/field").stream().map(Column::read).toList();
    return flow -> {
      Variables variables = flow.variables();
      Rows input = flow.input();
      Map<HopField, String> texts = new LinkedHashMap<>();
      List<Object> written = columns(columns, input, texts);
      Rows rows = input.calculate(texts);
      Map<String, Object> settings = with("file", name.first(flow.site()));
      if (name.varies(flow.site())) {
        String path = rows.freeName("hop file");
        rows = name.named(rows, path, flow.site());
        settings.putAll(with("file-field", path, "folder", "/"));
      }
      settings.putAll(
          with(
              "template", template.isEmpty() ? null : variables.path(template),
              "sheet", variables.live(sheet),
              "template-sheet", model.isEmpty() ? null : variables.live(model),
              "start", start.equals("A1") ? null : variables.live(start)));
      settings.putAll(rules);
      settings.put("columns", written);
      Rows filled = rows.then("excel-fill", settings);
      flow.give(texts.isEmpty() && !name.varies(flow.site()) ? filled : input);
    };
  }

  private static Map<String, Object> rules(Options options, Options file) {
    boolean updates = !file.text("if_file_exists").equals("new");
    boolean keepsSheet = !file.text("if_sheet_exists").equals("new") && updates;
    boolean appends = options.flag("appendLines");
    boolean inserts =
        options.choice("rowWritingMethod", Map.of("", false, "overwrite", false, "push", true));
    // Some files have this twice, and Hop takes the first.
    options.ignore("rowWritingMethod");
    int blank = Math.max(0, options.integer("appendEmpty", 0));
    int shift = options.integer("appendOffset", 0);
    if (keepsSheet && inserts && blank > 0 && (!appends || shift < 0)) {
      throw new Unsupported("pushing a sheet's rows down by empty lines");
    }
    return with(
        "write-empty", unless(!file.flag("do_not_open_newfile_init")),
        "if-file-exists", updates ? "update" : null,
        "if-sheet-exists", !keepsSheet ? null : appends ? "append" : "overwrite",
        "offset", keepsSheet && shift + blank != 0 ? shift + blank : null,
        "insert", onlyIf(inserts),
        "header", unless(options.flag("header")),
        "repeat-header", onlyIf(!options.flag("appendOmitHeader") && keepsSheet),
        "footer", onlyIf(options.flag("footer")),
        "hide-template-sheet", onlyIf(options.flag("template/hidden")),
        "keep-styles", onlyIf(options.flag("leaveExistingStylesUnchanged")),
        "fit-columns", onlyIf(file.flag("autosizecolums")),
        "activate", onlyIf(options.flag("makeSheetActive")),
        "recalculate", options.flag("forceFormulaRecalculation"));
  }

  /** Returns the setting, and adds to {@code texts} the fields that Hop writes as text. */
  private static List<Object> columns(
      List<Column> listed, Rows input, Map<HopField, String> texts) {
    List<Object> written = new ArrayList<>();
    for (Column column :
        listed.isEmpty()
            ? input.names().stream()
                .map(name -> new Column(name, name, "", "", false, Map.of()))
                .toList()
            : listed) {
      HopField field = input.field(column.name());
      boolean asText =
          column.formula() || field.type() == HopType.TIMESTAMP || field.type() == HopType.BINARY;
      String source = asText ? text(field, input, texts) : field.name();
      Map<String, Object> settings =
          with(
              "field",
              source,
              "title",
              column.title().equals(source) ? null : column.title(),
              "format",
              given(
                  column.format().isEmpty() && field.type() == HopType.DATE
                      ? dateFormat(field)
                      : column.format()),
              "formula",
              onlyIf(column.formula()),
              "link",
              column.link().isEmpty() ? null : text(input.field(column.link()), input, texts));
      settings.putAll(column.styles());
      written.add(settings.size() == 1 ? source : settings);
    }
    return written;
  }

  private static String text(HopField field, Rows input, Map<HopField, String> texts) {
    if (field.type().type() == Type.TEXT) {
      return field.name();
    }
    String name = input.freeName(field.name() + " as text");
    texts.put(new HopField(name, HopType.STRING), field.asText());
    return name;
  }

  /** Hop gives Excel the field's own mask, of which Excel spells a few parts otherwise. */
  private static String dateFormat(HopField field) {
    return field
        .format()
        .maskForWriting(HopType.DATE)
        .replace('\'', '"')
        .replaceAll("(?<=ss\\.)S+", "000")
        .replaceAll(" a$", " AM/PM");
  }

  private static @Nullable String given(String text) {
    return text.isEmpty() ? null : text;
  }
}
