package dev.millrace.hop.web.json;

import static dev.millrace.hop.transform.Settings.with;
import static dev.millrace.hop.value.Sql.call;

import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Masks;
import dev.millrace.hop.value.Sql;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/**
 * The files of a JSON output. Each row writes its own piece of a document, so none is ever whole in
 * memory.
 *
 * @param stamp the mask in which the time of the run is added to the name, or empty text
 * @param suffix what follows that, with variables
 * @param waitsForRows whether no rows give no file, in place of an empty one
 */
record JsonFiles(
    String name,
    String stamp,
    String suffix,
    String extension,
    String encoding,
    boolean append,
    boolean waitsForRows) {
  /**
   * Writes an object for each row.
   *
   * @param perFile how many go in each numbered file, or 0 for one file
   */
  void write(Flow flow, Rows rows, String object, JsonFrame frame, long perFile) {
    Variables variables = flow.variables();
    String item = rows.freeName("hop_item");
    String starts = perFile > 0 ? "(n - 1) % " + perFile + " = 0" : "n = 1";
    String ends = "following is null" + (perFile > 0 ? " or n % " + perFile + " = 0" : "");
    Map<String, Object> fields =
        with(
            "piece",
            call(
                "concat",
                call("if", starts, frame.opening(ends), frame.separator()),
                Sql.name(item),
                call("if", ends, frame.closing(starts), "''")));
    String time = "";
    if (!stamp.isEmpty() && flow.site().terms().isKept()) {
      if (!stamp.matches("[\\w'-]+(\\.[\\w'-]+)*")) {
        throw new Unsupported("converting a file name with a time in the format " + stamp);
      }
      fields.put("stamp", call("hop_text", "now() at time zone 'UTC'", Sql.text(stamp)));
      time = "{stamp}";
    } else if (!stamp.isEmpty()) {
      time = Masks.of(stamp, "").print(LocalDateTime.now(ZoneOffset.UTC));
    }
    if (perFile > 0) {
      fields.put("part", "(n - 1) // " + perFile);
    }
    List<String> splitBy = fields.keySet().stream().skip(1).toList();
    String ending = variables.fixed(extension).isEmpty() ? "" : "." + variables.fixed(extension);
    String whole = variables.peek(name) + ending;
    if (whole.matches("(?is).*\\.(gz|zst|bz2|xz|zip)")) {
      throw new Unsupported("the name of an archive for a file that is not compressed");
    }
    Live file = variables.path(whole.equals("-") ? "./-" : name);
    String charset = variables.fixed(encoding).strip();
    rows.then("calculate", with("fields", with(item, frame.item(object))))
        .keep(List.of(item))
        .then("window", with("fields", with("n", "row_number()", "following", "lead(true)")))
        .then("calculate", with("fields", fields))
        .then(
            "csv-output",
            with(
                "file",
                Live.of(file, time, variables.fixed(suffix), perFile > 0 ? "_{part}" : "", ending),
                "split-by",
                splitBy.isEmpty() ? null : splitBy,
                "fields",
                List.of("piece"),
                "header",
                false,
                "quoting",
                "never",
                "line-end",
                "none",
                "formulas",
                "keep",
                "encoding",
                charset.matches("(?i)(UTF-?8)?") ? null : charset,
                "append",
                append ? Boolean.TRUE : null,
                "match-file",
                append ? Boolean.FALSE : null,
                "write-empty",
                (waitsForRows && splitBy.isEmpty()) ? Boolean.FALSE : null));
  }
}
