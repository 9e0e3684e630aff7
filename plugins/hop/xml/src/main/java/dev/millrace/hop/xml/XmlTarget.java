package dev.millrace.hop.xml;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Compression;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Masks;
import dev.millrace.hop.value.Sql;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * How Hop's XML outputs name their files.
 *
 * @param stamp the mask in which the time of the run is added, or empty text
 * @param rows how many each file has, or 0 for all
 */
record XmlTarget(
    String name,
    String extension,
    String stamp,
    boolean numbersCopies,
    int rows,
    boolean zipped,
    boolean waitsForRows) {
  static XmlTarget read(Options options, Traits traits, boolean writes) {
    Options file = options.child("file");
    file.off("servlet_output");
    file.ignore("add_to_result_filenames");
    String own = file.text("date_time_format");
    String usual =
        (file.flag("add_date") ? "_yyyyMMdd" : "") + (file.flag("add_time") ? "_HHmmss" : "");
    XmlTarget target =
        new XmlTarget(
            file.text("name"),
            file.text("extension|extention"),
            file.flag("SpecifyFormat") && !own.isEmpty() ? own : usual,
            file.flag("split"),
            Math.max(0, file.integer("splitevery", 0)),
            file.flag("zipped"),
            file.flag("do_not_open_newfile_init"));
    if (target.zipped && target.rows > 0) {
      throw new Unsupported("zipping XML that is split", "zip the files in an action");
    }
    if (writes) {
      traits.writes(Store.FILES);
      if (!target.numbersCopies) {
        traits.copiesAreOne();
      }
    }
    return target;
  }

  /** Writes the pieces of {@code hop-xml-documents}. */
  void write(Flow flow, Rows pieces, String encoding) {
    write(flow, pieces, encoding, flow.variables().fixed(extension), zipped);
  }

  /** Writes a schema beside each file that has rows. */
  void writeSchema(Flow flow, Rows pieces, String encoding, String schema) {
    Rows ends = pieces.then("filter", with("where", "ends_rows"));
    write(
        flow,
        ends.calculate(Map.of(new HopField("text", HopType.STRING), Sql.text(schema))),
        encoding,
        "xsd",
        false);
  }

  private void write(Flow flow, Rows pieces, String encoding, String ending, boolean zips) {
    Variables variables = flow.variables();
    if (name.isEmpty()) {
      throw new Refusal("the option file/name is empty");
    }
    List<String> splitBy = new ArrayList<>();
    Rows named = pieces;
    String middle = "";
    if (!stamp.isEmpty() && flow.site().terms().isKept()) {
      if (zips || !stamp.matches("[\\w'-]+(\\.[\\w'-]+)*")) {
        throw new Unsupported(
            "converting this file name with a time in it", "run the Hop file as it is");
      }
      named =
          pieces.calculate(
              Map.of(
                  new HopField("time", HopType.STRING),
                  Sql.call("hop_text", "now() at time zone 'UTC'", Sql.text(stamp))));
      splitBy.add("time");
      middle = "{time}";
    } else if (!stamp.isEmpty()) {
      middle = Masks.of(stamp, "").print(LocalDateTime.now(ZoneOffset.UTC));
    }
    middle += numbersCopies ? "_" + variables.fixed("${Internal.Transform.CopyNr}") : "";
    if (rows > 0) {
      splitBy.add("part");
      middle += "_{part}";
    }
    String end = middle + (ending.isEmpty() ? "" : "." + ending);
    String whole = variables.peek(name) + end;
    if (!zips && !Compression.plainName(whole).equals(whole)) {
      throw new Unsupported("the name of a compressed file, for XML that Hop does not compress,");
    }
    Live start = variables.path(whole.equals("-") ? "./-" : name);
    named.then(
        "csv-output",
        with(
            "file",
            zips
                ? Live.of(
                    start,
                    middle,
                    ".zip!/",
                    variables.fixed(name).replaceFirst("(?s).*[/\\\\]", ""),
                    end)
                : Live.of(start, end),
            "split-by",
            splitBy.isEmpty() ? null : splitBy,
            "fields",
            List.of("text"),
            "encoding",
            encoding.equalsIgnoreCase("UTF-8") ? null : encoding,
            "header",
            false,
            "quoting",
            "never",
            "line-end",
            "none",
            "formulas",
            "keep",
            "write-empty",
            false));
  }
}
