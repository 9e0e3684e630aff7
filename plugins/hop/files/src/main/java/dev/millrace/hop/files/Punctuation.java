package dev.millrace.hop.files;

import static dev.millrace.hop.files.FileOptions.ifAny;
import static dev.millrace.hop.files.FileOptions.orIfAbsent;
import static dev.millrace.hop.transform.Settings.with;
import static dev.millrace.hop.value.Sql.call;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * What a text file output puts between and around values. Hop encloses only text, and never for the
 * sake of a line end.
 *
 * @param lineEnd as {@code csv-output} names it
 * @param forced whether all text is enclosed; if the file is {@code padded}, only in the header
 * @param guards whether text that holds the separator or the enclosure is enclosed
 */
record Punctuation(
    String separator,
    String enclosure,
    String lineEnd,
    boolean forced,
    boolean padded,
    boolean guards) {

  static Punctuation read(Options options) {
    String format = orIfAbsent(options, "format", "DOS").toUpperCase(Locale.ROOT);
    return new Punctuation(
        orIfAbsent(options, "separator", ";"),
        orIfAbsent(options, "enclosure", "\""),
        Map.of("DOS", "crlf", "CR", "cr", "NONE", "none").getOrDefault(format, "lf"),
        options.flag("enclosure_forced"),
        options.flag("file/pad"),
        !options.flag("enclosure_fix_disabled", true));
  }

  Punctuation resolved(Variables variables) {
    String around = variables.fixed(enclosure);
    return new Punctuation(
        variables.fixed(separator),
        around,
        lineEnd,
        forced && !around.isEmpty(),
        padded,
        guards && !around.isEmpty());
  }

  String lineEndText() {
    return Map.of("crlf", "\r\n", "cr", "\r", "none", "").getOrDefault(lineEnd, "\n");
  }

  /** Returns the header, without its line end. */
  String header(List<OutputColumn> columns) {
    return columns.stream()
        .map(
            column ->
                (forced && column.isText()) || (guards && clashes(column.name()))
                    ? enclosure
                        + column.name().replace(enclosure, enclosure + enclosure)
                        + enclosure
                    : column.name())
        .collect(joining(separator));
  }

  private boolean clashes(String text) {
    return text.contains(enclosure) || (!separator.isEmpty() && text.contains(separator));
  }

  /** Returns the settings of {@code csv-output} that write some columns. */
  Map<String, Object> settings(List<OutputColumn> columns, Helpers helpers) {
    boolean encloses = forced || guards;
    boolean usual =
        separator.matches("[^\"\r\n]")
            && (!encloses || (enclosure.matches("[\"'|~^`]") && !enclosure.equals(separator)))
            && (!forced || (guards && !padded));
    Map<String, Object> settings = with("line-end", lineEnd.equals("lf") ? null : lineEnd);
    if (usual) {
      settings.putAll(
          with(
              "separator", separator.equals(",") ? null : separator,
              "quote", encloses && !enclosure.equals("\"") ? enclosure : null,
              "quoting", forced ? "text" : guards ? "minimal" : "never",
              "fields", columns.stream().map(column -> item(column, helpers)).toList()));
    } else {
      String line = helpers.add("hop_line", HopType.STRING, line(columns));
      settings.putAll(
          with("quoting", "never", "fields", List.of(with("field", line, "as", header(columns)))));
    }
    return settings;
  }

  private Object item(OutputColumn column, Helpers helpers) {
    // Hop writes nothing for empty text, even where it encloses all.
    boolean enclosed = forced && column.isText();
    Optional<String> format = enclosed ? Optional.empty() : column.nativeFormat();
    String field =
        format.isPresent()
            ? column.field().name()
            : helpers.add(
                column.name() + "_text",
                HopType.STRING,
                enclosed ? call("nullif", column.text(), "''") : column.text());
    boolean safe =
        format.isPresent()
            && column.field().type().type() != Type.TEXT
            && !(format.get() + "0123456789-.NaT").contains(separator);
    Map<String, Object> item =
        with(
            "field",
            field,
            "as",
            field.equals(column.name()) ? null : column.name(),
            "format",
            ifAny(format.orElse("")),
            "quoting",
            guards && !column.isText() && !safe ? "never" : null);
    return item.size() == 1 ? field : item;
  }

  /** Returns the expression for a whole line, where {@code csv-output} cannot put it together. */
  private String line(List<OutputColumn> columns) {
    boolean all = forced && !padded;
    return columns.stream()
        .map(
            column ->
                column.isText() && (all || guards)
                    ? call(
                        "hop_enclose",
                        column.text(),
                        Sql.text(enclosure),
                        all ? "''" : Sql.text(separator.isEmpty() ? enclosure : separator))
                    : column.text())
        .collect(
            joining(
                separator.isEmpty() ? ", " : ", " + Sql.text(separator) + ", ", "concat(", ")"));
  }
}
