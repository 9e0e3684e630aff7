package dev.millrace.hop.xml.write;

import static dev.millrace.hop.transform.Settings.with;
import static dev.millrace.hop.value.Sql.call;

import dev.millrace.hop.output.DocumentRows;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Sql;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A document with an element for each row, inside others.
 *
 * @param prolog the text between the XML declaration and the root
 * @param around from the root inwards; none if the row's element is the root
 * @param loop the expression for that element
 * @param lineEnd what follows it, and each tag of those around it
 */
record XmlLayout(
    XmlEncoding encoding, String prolog, List<Enclosing> around, String loop, String lineEnd) {
  /**
   * An element around the rows. It has the values of its first row.
   *
   * @param key an expression on whose every change it starts anew, or null
   */
  record Enclosing(ElementMarkup element, @Nullable String key) {}

  /** Rows, and the expression for each one's piece of the document. */
  record Pieces(DocumentRows rows, String piece) {}

  /** Lays out some rows. Each closes the elements that it does not share with the one before. */
  Pieces pieces(DocumentRows counted) {
    Map<String, String> earlierKeys = new LinkedHashMap<>();
    List<String> changes = new ArrayList<>();
    Deque<String> parts = new ArrayDeque<>();
    String starts = counted.starts();
    String secondRoot = around.isEmpty() ? "true" : null;
    for (int depth = 0; depth < around.size(); depth++) {
      Enclosing each = around.get(depth);
      if (each.key() != null) {
        String earlier = counted.rows().freeName("hop_key_" + depth);
        earlierKeys.put(earlier, call("lag", each.key()));
        changes.add("(" + each.key() + ") is distinct from " + earlier);
        secondRoot = depth == 0 ? changes.get(0) : secondRoot;
      }
      String opens = starts;
      if (!changes.isEmpty()) {
        String changed = String.join(" or ", changes);
        parts.addFirst(onlyIf(later(starts, changed), Sql.text(each.element().endTag() + lineEnd)));
        opens += " or " + changed;
      }
      parts.addLast(onlyIf(opens, each.element().opening() + " || " + Sql.text(lineEnd)));
    }
    parts.addFirst(onlyIf(starts, start()));
    parts.addAll(List.of(loop, Sql.text(lineEnd)));

    Rows rows = counted.rows();
    if (!earlierKeys.isEmpty()) {
      rows = rows.then("window", with("fields", earlierKeys));
    }
    if (secondRoot != null) {
      String cause =
          "a row needs a second root element; put an element around the root, or split the output there";
      rows = rows.then("abort", with("where", later(starts, secondRoot), "message", cause));
    }
    return new Pieces(
        counted.as(rows), encoding.within(call("concat", parts.toArray(String[]::new))));
  }

  /** Returns the expression for all that comes before the root. */
  String start() {
    return Sql.text("<?xml version='1.0' encoding='" + encoding.name() + "'?>" + prolog);
  }

  /** Returns that for all that comes after the last row. */
  String closing() {
    StringBuilder tags = new StringBuilder();
    around.forEach(each -> tags.insert(0, each.element().endTag() + lineEnd));
    return Sql.text(tags.toString());
  }

  private static String later(String starts, String condition) {
    return "not (" + starts + ") and (" + condition + ")";
  }

  private static String onlyIf(String condition, String markup) {
    return call("if", condition, markup, "''");
  }
}
