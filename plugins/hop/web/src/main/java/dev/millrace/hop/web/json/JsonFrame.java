package dev.millrace.hop.web.json;

import static dev.millrace.hop.transform.Settings.with;
import static dev.millrace.hop.value.Sql.call;

import dev.millrace.hop.output.DocumentFiles;
import dev.millrace.hop.output.DocumentRows;
import dev.millrace.hop.output.DocumentText;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.value.Sql;

/**
 * What stands around the objects of one document.
 *
 * @param block the key of an object that holds them, as JSON; empty text for no such object
 * @param alwaysArray whether a single object is in an array too
 */
record JsonFrame(String block, boolean alwaysArray, boolean indented) {
  /** Returns the expression for an object as it is laid out. */
  String item(String object) {
    return indented
        ? call("hop_json_indent", object, String.valueOf(!block.isEmpty()))
        : "cast(" + object + " as text)";
  }

  /** Returns the constant that stands between items. */
  String separator() {
    return indented ? "', '" : "','";
  }

  /** Returns the expression for what comes before the items, given whether there is only one. */
  private String opening(String single) {
    String start = block.isEmpty() ? "" : indented ? "{\n  " + block + " : " : "{" + block + ":";
    return either(single, start, start + (indented ? "[ " : "["));
  }

  /** Like {@link #opening}, for what comes after them. */
  private String closing(String single) {
    String end = block.isEmpty() ? "" : indented ? "\n}" : "}";
    return either(single, end, (indented ? " ]" : "]") + end);
  }

  /** Returns the expression for a document, from that for its joined items. */
  String around(String items, String single) {
    return call("concat", opening(single), items, closing(single));
  }

  /**
   * Writes an object for each row.
   *
   * @param waitsForRows whether no rows give no file, in place of an empty one
   */
  void write(
      Flow flow, DocumentRows rows, String object, DocumentFiles files, boolean waitsForRows) {
    DocumentRows seen = rows;
    String single = "true";
    if (!alwaysArray && rows.size() != 1) {
      String following = rows.rows().freeName("hop_following");
      seen = rows.as(rows.rows().then("window", with("fields", with(following, "lead(true)"))));
      single = following + " is null";
    }
    String piece =
        call("concat", call("if", rows.starts(), opening(single), separator()), item(object));
    files.write(flow, seen, new DocumentText(piece, this::closing, waitsForRows ? null : "''"));
  }

  private String either(String single, String alone, String inArray) {
    return alwaysArray ? Sql.text(inArray) : call("if", single, Sql.text(alone), Sql.text(inArray));
  }
}
