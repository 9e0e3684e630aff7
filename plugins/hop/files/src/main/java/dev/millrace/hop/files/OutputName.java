package dev.millrace.hop.files;

import static dev.millrace.hop.transform.Settings.with;
import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.file.Compression;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Masks;
import dev.millrace.hop.value.Sql;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * How a text file output names its files.
 *
 * @param field the one that has the name, or empty text
 * @param stamp the mask in which the time of the run is added, or empty text
 * @param splitEvery the lines after which another file starts
 */
record OutputName(
    String name,
    String field,
    String stamp,
    boolean numbersCopies,
    String splitEvery,
    String extension,
    boolean gzip) {

  static OutputName read(Options options) {
    options.off("file/haspartno");
    String own = options.text("file/date_time_format");
    String usual =
        (options.flag("file/add_date") ? "_yyyyMMdd" : "")
            + (options.flag("file/add_time") ? "_HHmmss" : "");
    String name = options.text("file/name");
    options.ignore("fileNameField");
    boolean inField = options.flag("fileNameInField");
    return new OutputName(
        inField ? name : options.required("file/name"),
        inField ? options.required("fileNameField") : "",
        options.flag("file/SpecifyFormat") && !own.isEmpty() ? own : usual,
        options.flag("file/split"),
        options.text("file/splitevery"),
        options.text("file/extention|file/extension"),
        options.choice("compression", Map.of("", false, "None", false, "GZip", true)));
  }

  /**
   * Returns the settings of {@code csv-output} that name the files.
   *
   * @param otherLines how many lines of each file are no rows
   * @param ends whether there is an ending line
   */
  Map<String, Object> settings(Flow flow, Helpers helpers, int otherLines, boolean ends) {
    Variables variables = flow.variables();
    long lines = variables.fixedLimit(splitEvery);
    String copy = numbersCopies ? "_" + variables.fixed("${Internal.Transform.CopyNr}") : "";
    String end = (variables.fixed(extension).isEmpty() ? "" : "." + variables.fixed(extension));
    end += gzip ? ".gz" : "";
    if (!field.isEmpty()) {
      String path =
          call(
              "hop_path",
              "nullif(%s, '') || %s%s"
                  .formatted(
                      flow.input().field(field).asText(),
                      stamp.isEmpty() ? "" : now() + " || ",
                      Sql.text(copy + (lines > 0 ? "_0" : "") + end)));
      return with("file", "/", "path-by", helpers.add("hop_file", HopType.STRING, path));
    }
    String whole = variables.peek(name) + end;
    String packed = whole.substring(Compression.plainName(whole).length());
    if (!gzip && !packed.isEmpty()) {
      throw new Unsupported("a name that ends in " + packed + " for a file that is not compressed");
    }
    List<String> splitBy = new ArrayList<>();
    String time = "";
    if (!stamp.isEmpty() && flow.site().terms().isKept()) {
      if (!stamp.matches("[\\w'-]+(\\.[\\w'-]+)*")) {
        throw new Unsupported("converting a file name with a time in the format " + stamp);
      }
      splitBy.add(helpers.add("hop_time", HopType.STRING, now()));
      time = "{" + splitBy.get(0) + "}";
    } else if (!stamp.isEmpty()) {
      time = Masks.of(stamp, "").print(LocalDateTime.now(ZoneOffset.UTC));
    }
    String part = "";
    if (lines > 0) {
      if (ends) {
        throw new Unsupported("an ending line, in a file that is split,");
      }
      String row = Sql.name(helpers.number());
      splitBy.add(
          helpers.add("hop_part", HopType.INTEGER, row + " // " + Math.max(1, lines - otherLines)));
      part = "_{" + splitBy.get(splitBy.size() - 1) + "}";
    }
    return with(
        "file",
        Live.of(FileOptions.path(name, variables), time, copy, part, end),
        "split-by",
        splitBy.isEmpty() ? null : splitBy);
  }

  private String now() {
    return call("hop_text", "now() at time zone 'UTC'", Sql.text(stamp));
  }
}
