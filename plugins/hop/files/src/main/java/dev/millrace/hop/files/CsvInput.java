package dev.millrace.hop.files;

import static dev.millrace.hop.files.FileOptions.ifAny;
import static dev.millrace.hop.files.FileOptions.orIfAbsent;
import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.files.reading.Breaks;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads one file, or those that its input names. Columns go by position. */
@ExtensionOf(point = TransformTranslator.class, name = "csvinput")
public final class CsvInput implements TransformTranslator {
  /** Marks a field whose text Hop would keep as it is in the file. */
  static final String LAZY = "lazy";

  @Override
  public Recipe read(Options options, Traits traits) {
    traits.readsCommitted(Store.FILES);
    // Hop reads a line end inside an enclosure whatever newline_possible says.
    options.ignore("buffer_size", "add_filename_result", "newline_possible");
    if (options.flag("parallel")) {
      traits.copiesAreOne();
    }
    return new Reading(
        options.text("filename"),
        options.text("filename_field"),
        options.flag("include_filename"),
        options.text("rownum_field"),
        options.flag("header"),
        orIfAbsent(options, "separator", ","),
        orIfAbsent(options, "enclosure", "\""),
        options.text("encoding"),
        options.flag("lazy_conversion"),
        FileField.Listing.read(options));
  }

  private record Reading(
      String file,
      String fileField,
      boolean includesFile,
      String numberField,
      boolean header,
      String separator,
      String enclosure,
      String encoding,
      boolean lazy,
      FileField.Listing listing)
      implements Recipe {

    @Override
    public void build(Flow flow) {
      List<FileField> fields =
          listing.distinct(flow.variables(), "", List.of()).stream()
              .map(FileField::plain)
              .map(each -> each.with(marked(each.field())))
              .toList();
      if (fields.isEmpty()) {
        throw new Refusal("it has no fields; list the file's columns");
      }
      Rows texts = texts(flow, fields.stream().map(FileField::name).toList());
      if (!flow.handlesErrors()) {
        flow.give(FileField.converted(texts, fields, Map.of()));
        return;
      }
      HopField cause = new HopField("hop causes", HopType.STRING);
      HopField culprits = new HopField("hop fields at fault", HopType.STRING);
      Rows good =
          FileField.converted(
                  texts,
                  fields,
                  with(
                      "on-error", "keep",
                      "error-fields", culprits.name(),
                      "error-text", cause.name()))
              .then("filter", with("where", cause.isNull()));
      flow.rejectOnly(good.output("rejected"), cause, culprits, "CSVINPUT001");
      flow.give(good.drop(List.of(cause.name(), culprits.name())));
    }

    private HopField marked(HopField field) {
      return lazy ? field.with(field.format().with(LAZY, "true")) : field;
    }

    private Rows texts(Flow flow, List<String> names) {
      Variables variables = flow.variables();
      String between = variables.fixed(separator);
      String around = variables.fixed(enclosure);
      String charset = FileOptions.encoding(encoding, variables);
      if (between.isEmpty() || (file.isEmpty() && !flow.hasInput())) {
        throw new Refusal("it needs a file's name and a separator");
      }
      List<String> taken = new ArrayList<>(names);
      Map<String, FileDetail> facts = new LinkedHashMap<>();
      if (includesFile && !fileField.isEmpty()) {
        facts.put(Rows.freeName(fileField, taken), FileDetail.GIVEN);
        taken.addAll(facts.keySet());
      }
      HopField number =
          new HopField(
              Rows.freeName(numberField, taken),
              HopType.INTEGER,
              Format.preset(HopType.INTEGER).withSize(10, 0));
      // In Hop a byte-order mark overrides the encoding, where csv-input refuses the two together.
      boolean usual = between.matches("[^\"\r\n]") && around.equals("\"") && charset == null;
      if (usual && facts.isEmpty() && !flow.hasInput()) {
        Rows rows = natively(flow, names, between);
        return numberField.isEmpty()
            ? rows
            : rows.then("sequence", with("field", number.name())).describe(List.of(number));
      }
      if (!numberField.isEmpty()) {
        facts.put(number.name(), FileDetail.ROW);
      }
      Map<String, Object> settings =
          flow.hasInput()
              ? with("file-field", flow.input().field(variables.fixed(fileField)).name())
              : with("files", List.of(FileOptions.path(file, variables)));
      settings.putAll(
          with(
              "encoding",
              charset,
              "separator",
              between,
              "enclosure",
              ifAny(around),
              "breaks",
              Breaks.KEPT,
              "header-lines",
              header ? 1 : null,
              "fields",
              names,
              "facts",
              facts.isEmpty() ? null : facts));
      Rows rows =
          flow.hasInput()
              ? flow.input().then("hop-text-input", settings)
              : flow.source("hop-text-input", settings);
      return rows.key("copies", "auto")
          .describe(numberField.isEmpty() ? List.of() : List.of(number));
    }

    private Rows natively(Flow flow, List<String> names, String between) {
      Map<String, Type> columns = new LinkedHashMap<>();
      names.forEach(name -> columns.put(name, Type.TEXT));
      return flow.source(
          "csv-input",
          with(
              "file",
              FileOptions.path(file, flow.variables()),
              "separator",
              between.equals(",") ? null : between,
              "quote",
              between.equals(",") ? null : "\"",
              "header",
              false,
              "skip-rows",
              header ? 1 : null,
              "ragged",
              true,
              "fields",
              columns));
    }
  }
}
