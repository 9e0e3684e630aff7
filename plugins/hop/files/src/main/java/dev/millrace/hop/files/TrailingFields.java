package dev.millrace.hop.files;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.input.DetailField;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a text file input adds after the file's own, in Hop's order.
 *
 * @param numbersAll whether rows are numbered through all the files, and not in each
 */
record TrailingFields(
    List<Added> all, boolean ignoresErrors, boolean skipsErrors, boolean numbersAll) {
  /** A field, which is a fact about the file, or else a setting of {@code hop-values}. */
  private record Added(HopField field, @Nullable FileDetail fact, String setting) {}

  /**
   * The same fields, each with a free name.
   *
   * @param number that of the field that numbers all rows, or empty text
   */
  record Named(
      List<HopField> fields,
      Map<String, Object> errors,
      Map<String, FileDetail> facts,
      String number) {}

  static TrailingFields read(Options options) {
    boolean ignores = options.flag("error_ignored");
    String[] reports = {
      "bad_line_files_destination_directory",
      "error_line_files_destination_directory",
      "line_number_files_destination_directory"
    };
    for (String report : reports) {
      if (!options.text(report).isEmpty() && ignores) {
        throw new Unsupported("the option " + report);
      }
    }
    if (options.flag("skip_bad_files") && ignores) {
      throw new Unsupported("skipping files that cannot be read");
    }
    options.ignore(
        "bad_line_files_extension",
        "error_line_files_extension",
        "line_number_files_extension",
        "file_error_field",
        "file_error_message_field");
    List<Added> all = new ArrayList<>();
    for (String kind : List.of("count", "fields", "text")) {
      String name = options.text("error_" + kind + "_field");
      HopField field =
          kind.equals("count")
              ? new HopField(name, HopType.INTEGER, Format.preset(HopType.INTEGER).withSize(10, 0))
              : new HopField(name, HopType.STRING);
      if (ignores) {
        all.add(new Added(field, null, "error-" + kind));
      }
    }
    Stream.concat(
            Stream.of(
                DetailField.read(options, "include", FileDetail.FILE, 100),
                DetailField.read(options, "rownum", FileDetail.ROW, 10)),
            DetailField.aboutTheFile(options).stream())
        .forEach(each -> all.add(new Added(each.field(), each.detail(), "")));
    all.removeIf(added -> added.field().name().isBlank());
    return new TrailingFields(
        all, ignores, options.flag("error_line_skipped"), !options.flag("rownumByFile"));
  }

  Named named(List<String> before, Variables variables) {
    List<String> taken = new ArrayList<>(before);
    List<HopField> fields = new ArrayList<>();
    Map<String, Object> errors =
        Settings.with("on-error", !ignoresErrors ? null : skipsErrors ? "skip" : "keep");
    Map<String, FileDetail> facts = new LinkedHashMap<>();
    String number = "";
    for (Added added : all) {
      String name = Rows.freeName(variables.fixed(added.field().name()), taken);
      taken.add(name);
      fields.add(added.field().named(name));
      if (added.fact() == null) {
        errors.put(added.setting(), name);
      } else if (added.fact() == FileDetail.ROW && numbersAll) {
        number = name;
      } else {
        facts.put(name, added.fact());
      }
    }
    return new Named(fields, errors, facts, number);
  }
}
