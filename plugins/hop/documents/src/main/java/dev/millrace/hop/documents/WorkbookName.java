package dev.millrace.hop.documents;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.FileList;
import dev.millrace.hop.project.FileScheme;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Masks;
import dev.millrace.hop.value.Sql;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How Hop's Excel writer names its files.
 *
 * @param field the field with each row's name, or empty
 * @param stamp the mask of the time that is added, or empty
 * @param rowsEach after how many rows the next file starts, or 0
 */
record WorkbookName(
    String name, String field, String stamp, boolean copyNumber, int rowsEach, String extension) {
  static WorkbookName read(Options file, boolean appends) {
    String field = file.flag("filename_in_field") ? file.required("filename_field") : "";
    file.ignore("filename_field");
    String own = file.text("date_time_format");
    String usual =
        (file.flag("add_date") ? "_yyyyMMdd" : "") + (file.flag("add_time") ? "_HHmmss" : "");
    WorkbookName read =
        new WorkbookName(
            file.text("name"),
            field,
            file.flag("SpecifyFormat") && !own.isEmpty() ? own : usual,
            file.flag("split"),
            file.integer("splitevery", 0),
            file.text("extension|extention"));
    if (!read.extension.matches("(?i)xlsx?")) {
      throw new Unsupported(
          "writing a file with the extension " + Failure.quote(read.extension),
          "write xlsx or xls");
    }
    if (read.field.isEmpty()) {
      FileScheme.check(read.name);
    }
    // While it appends, Hop numbers its one file and starts no other.
    return appends && read.rowsEach > 0
        ? new WorkbookName(
            read.name, field, read.stamp, read.copyNumber, Integer.MAX_VALUE, read.extension)
        : read;
  }

  /** Returns whether the rows must bring their file's name. A saved file cannot hold the time. */
  boolean varies(Site site) {
    return !field.isEmpty() || rowsEach > 0 || (!stamp.isEmpty() && site.terms().isKept());
  }

  /** Returns the name of the first file, if that needs no row. */
  @Nullable Live first(Site site) {
    if (!field.isEmpty() || (!stamp.isEmpty() && site.terms().isKept())) {
      return null;
    }
    String time =
        stamp.isEmpty() ? "" : Masks.of(stamp, "").print(LocalDateTime.now(ZoneOffset.UTC));
    return Live.of(
        site.variables().path(name), time, copy(site), rowsEach > 0 ? "_0." : ".", extension);
  }

  private String copy(Site site) {
    return copyNumber ? "_" + site.variables().peek("${Internal.Transform.CopyNr}") : "";
  }

  /** Returns rows in which those of one file come together, with its path in a field. */
  Rows named(Rows input, String into, Site site) {
    HopField path = new HopField(into, HopType.STRING);
    Rows rows = input;
    String text;
    if (!field.isEmpty()) {
      text = input.field(site.variables().fixed(field)).asText();
    } else {
      text =
          site.variables().expression(site.variables().path(name).text())
              + (stamp.isEmpty()
                  ? ""
                  : " || " + Sql.call("hop_text", "now() at time zone 'UTC'", Sql.text(stamp)))
              + (copyNumber ? " || " + Sql.text(copy(site)) : "");
      if (rowsEach > 0) {
        rows = rows.then("sequence", with("field", into, "start", 0));
        text += " || '_' || cast(%s // %s as text)".formatted(path.sql(), rowsEach);
      }
    }
    rows =
        rows.calculate(Map.of(path, text + " || " + Sql.text("." + extension)))
            .then("hop-path", with("field", into, "variables", FileList.variablesOf(site)));
    return field.isEmpty() ? rows : rows.then("sort", with("by", List.of(into)));
  }
}
