package dev.millrace.hop.output;

import static dev.millrace.hop.transform.Settings.with;
import static dev.millrace.hop.value.Sql.call;

import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Rows that fill one JSON or XML document after another.
 *
 * @param counter the field that counts them from 0
 * @param size how many go in each document, or 0 for all
 */
public record DocumentRows(Rows rows, String counter, long size) {
  /** Counts some rows. */
  public static DocumentRows of(Rows input, long size) {
    String counter = input.freeName("hop_row");
    return new DocumentRows(
        input.then("sequence", with("field", counter, "start", 0)), counter, size);
  }

  /** Returns the same rows after more transforms. */
  public DocumentRows as(Rows later) {
    return new DocumentRows(later, counter, size);
  }

  /** Returns the condition that a row is the first of its document. */
  public String starts() {
    return placeOf(counter) + " = 0";
  }

  /** Returns the expression for the place in its document of the row with some count, from 0. */
  String placeOf(String count) {
    return size == 0 ? count : count + " % " + size;
  }

  /** Likewise for the number of that document. */
  String documentOf(String count) {
    return size == 0 ? "0" : count + " // " + size;
  }

  /** Gives some fields of each document's last row, and then some aggregates of all its rows. */
  public Rows gathered(List<HopField> fields, Map<String, String> aggregates) {
    Map<String, String> all = new LinkedHashMap<>();
    fields.forEach(field -> all.put(field.name(), call("last", field.sql())));
    all.putAll(aggregates);
    String document = rows.freeName("hop_document");
    return rows.then("calculate", with("fields", with(document, documentOf(counter))))
        .then("group", with("by", List.of(document), "aggregates", all))
        .drop(List.of(document));
  }
}
