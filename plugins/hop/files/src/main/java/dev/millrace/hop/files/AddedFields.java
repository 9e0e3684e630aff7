package dev.millrace.hop.files;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.files.reading.Fact;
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
import org.jspecify.annotations.Nullable;

/**
 * The fields that a text file input adds after the file's own, in Hop's order.
 *
 * @param numbersAll whether rows are numbered through all the files, and not in each
 */
record AddedFields(
    List<Added> all, boolean ignoresErrors, boolean skipsErrors, boolean numbersAll) {
  /** A field, which is a fact about the file, or else a setting of {@code hop-values}. */
  private record Added(HopField field, @Nullable Fact fact, String setting) {}

  /**
   * The same fields, each with a free name.
   *
   * @param number that of the field that numbers all rows, or empty text
   */
  record Named(
      List<HopField> fields, Map<String, Object> errors, Map<String, Fact> facts, String number) {}

  static AddedFields read(Options options) {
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
    String file = options.text("include_field");
    String number = options.text("rownum_field");
    all.add(fact(options.flag("include") ? file : "", Fact.FILE, 100));
    all.add(fact(options.flag("rownum") ? number : "", Fact.ROW, 10));
    all.add(fact(options.text("shortFileFieldName"), Fact.NAME, 100));
    all.add(fact(options.text("extensionFieldName"), Fact.EXTENSION, 100));
    all.add(fact(options.text("pathFieldName"), Fact.FOLDER, 100));
    all.add(fact(options.text("sizeFieldName"), Fact.SIZE, 9));
    all.add(fact(options.text("hiddenFieldName"), Fact.HIDDEN, -1));
    all.add(fact(options.text("lastModificationTimeFieldName"), Fact.MODIFIED, -1));
    all.add(fact(options.text("uriNameFieldName"), Fact.URI, 100));
    all.add(fact(options.text("rootUriNameFieldName"), Fact.ROOT_URI, 100));
    all.removeIf(added -> added.field().name().isBlank());
    return new AddedFields(
        all, ignores, options.flag("error_line_skipped"), !options.flag("rownumByFile"));
  }

  private static Added fact(String name, Fact fact, int length) {
    HopType type = fact == Fact.MODIFIED ? HopType.DATE : HopType.of(fact.type());
    Format format = Format.preset(type).withSize(length, type == HopType.INTEGER ? 0 : -1);
    return new Added(new HopField(name, type, format), fact, "");
  }

  Named named(List<String> before, Variables variables) {
    List<String> taken = new ArrayList<>(before);
    List<HopField> fields = new ArrayList<>();
    Map<String, Object> errors =
        Settings.with("on-error", !ignoresErrors ? null : skipsErrors ? "skip" : "keep");
    Map<String, Fact> facts = new LinkedHashMap<>();
    String number = "";
    for (Added added : all) {
      String name = Rows.freeName(variables.fixed(added.field().name()), taken);
      taken.add(name);
      fields.add(added.field().named(name));
      if (added.fact() == null) {
        errors.put(added.setting(), name);
      } else if (added.fact() == Fact.ROW && numbersAll) {
        number = name;
      } else {
        facts.put(name, added.fact());
      }
    }
    return new Named(fields, errors, facts, number);
  }
}
