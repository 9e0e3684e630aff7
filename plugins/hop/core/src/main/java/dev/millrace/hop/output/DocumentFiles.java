package dev.millrace.hop.output;

import static dev.millrace.hop.transform.Settings.unless;
import static dev.millrace.hop.transform.Settings.with;
import static dev.millrace.hop.value.Sql.call;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.file.Compression;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The files of a JSON or XML output. Rows stream to them, so no document is ever whole in memory.
 * The name, the extension and the encoding may hold variables.
 *
 * @param stamp the mask in which the time of the run is added to the name, or empty text
 * @param numbering makes the expression for a split file's part of the name, from that for its
 *     number, which starts at 0
 */
public record DocumentFiles(
    String name,
    String stamp,
    boolean numbersCopies,
    UnaryOperator<String> numbering,
    String extension,
    String encoding,
    Mode mode) {
  /** How a file takes its document. */
  public enum Mode {
    REPLACE,
    APPEND,
    /** As the only member of an archive with the same name. */
    ZIP
  }

  private static final HopField TEXT = new HopField("text", HopType.STRING);
  private static final HopField PART = new HopField("part", HopType.INTEGER);

  /** Returns plain files of the same names, but for another extension. */
  public DocumentFiles beside(String other) {
    return new DocumentFiles(name, stamp, numbersCopies, numbering, other, encoding, Mode.REPLACE);
  }

  /** Adds the transforms that write them. */
  public void write(Flow flow, DocumentRows rows, DocumentText text) {
    Variables variables = flow.variables();
    Map<String, String> splitBy = new LinkedHashMap<>();
    String middle = TimeInName.of(stamp, flow.site(), "time", splitBy);
    if (mode == Mode.ZIP && !splitBy.isEmpty()) {
      throw new Unsupported(
          "converting a zipped file with the time in its name", "run the Hop file as it is");
    }
    if (numbersCopies) {
      middle += "_" + variables.fixed("${Internal.Transform.CopyNr}");
    }
    if (rows.size() > 0) {
      splitBy.put("number", numbering.apply(PART.sql()));
      middle += "_{number}";
    }
    Rows all =
        flow.add("append", Map.of(), Map.of("main", List.of(pieces(rows, text), end(rows, text))));
    String charset = variables.fixed(encoding).strip();
    Map<String, Object> settings = with("file", file(middle, variables));
    if (!splitBy.isEmpty()) {
      all = all.then("calculate", with("fields", splitBy));
      settings.put("split-by", List.copyOf(splitBy.keySet()));
    }
    if (!charset.matches("(?i)(UTF-?8)?")) {
      settings.put("encoding", charset);
    }
    if (mode == Mode.APPEND) {
      settings.putAll(with("append", true, "match-file", false));
    }
    settings.putAll(with("fields", List.of(TEXT.name()), "header", false));
    settings.putAll(with("write-empty", unless(text.ifEmpty() != null)));
    settings.putAll(with("quoting", "never", "line-end", "none", "formulas", "keep"));
    all.then("csv-output", settings);
  }

  /** Gives each row's piece. A row that fills its document also closes it. */
  private static Rows pieces(DocumentRows rows, DocumentText text) {
    String piece = text.piece();
    if (rows.size() > 0) {
      String fills = rows.placeOf(rows.counter()) + " = " + (rows.size() - 1);
      String closing = text.closing().apply(String.valueOf(rows.size() == 1));
      piece = call("concat", piece, call("if", fills, closing, "''"));
    }
    return only(rows.rows(), piece, rows.documentOf(rows.counter()));
  }

  /** Gives what is left to write after the last row, if anything is. */
  private static Rows end(DocumentRows rows, DocumentText text) {
    String left = rows.placeOf("total");
    String piece =
        "case when total = 0 then %s when %s > 0 then %s end"
            .formatted(
                requireNonNullElse(text.ifEmpty(), "null"),
                left,
                text.closing().apply(left + " = 1"));
    Rows total = rows.rows().then("group", with("aggregates", with("total", "count(*)")));
    return only(total, piece, rows.documentOf("total"))
        .then("filter", with("where", TEXT.sql() + " is not null"));
  }

  private static Rows only(Rows rows, String piece, String part) {
    String pieceField = rows.freeName("hop_piece");
    String partField = rows.freeName("hop_part");
    Map<HopField, String> kept = new LinkedHashMap<>(Map.of(TEXT, pieceField));
    kept.put(PART, partField);
    return rows.then("calculate", with("fields", with(pieceField, piece, partField, part)))
        .select(kept);
  }

  private Live file(String middle, Variables variables) {
    String ending = variables.fixed(extension);
    String end = middle + (ending.isEmpty() ? "" : "." + ending);
    if (mode == Mode.ZIP) {
      String member = variables.fixed(name).replaceFirst("(?s).*[/\\\\]", "");
      return Live.of(variables.path(name), middle, ".zip!/", member, end);
    }
    String whole = variables.peek(name) + end;
    if (!Compression.plainName(whole).equals(whole)) {
      throw new Unsupported("the name of an archive for a file that is not compressed");
    }
    return Live.of(variables.path(whole.equals("-") ? "./-" : name), end);
  }
}
