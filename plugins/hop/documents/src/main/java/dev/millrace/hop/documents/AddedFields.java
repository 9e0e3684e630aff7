package dev.millrace.hop.documents;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.with;
import static java.util.stream.Collectors.joining;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.input.DetailField;
import dev.millrace.hop.input.FileDetail;
import dev.millrace.hop.project.FileList;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.Trim;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields that a reader adds, under the names that Hop would give them. */
final class AddedFields {
  /** A field that is read from the file. */
  record Column(HopField field, String path, Trim trim, boolean repeat) {
    static Column read(Options options, String path) {
      return new Column(
          HopField.read(options), path, Trim.read(options, "trim_type"), options.flag("repeat"));
    }
  }

  private final Variables variables;
  private final List<String> taken;
  private final List<HopField> all = new ArrayList<>();

  AddedFields(List<String> before, Variables variables) {
    taken = new ArrayList<>(before);
    this.variables = variables;
  }

  /** Adds columns, and returns the setting {@code fields}. */
  Map<String, Object> columns(List<Column> columns) {
    Map<String, Object> settings = new LinkedHashMap<>();
    for (Column column : columns) {
      Format format = column.field().format();
      String symbols =
          format.symbols().entrySet().stream()
              .map(symbol -> symbol.getKey() + "=" + symbol.getValue())
              .collect(joining("|"));
      Map<String, Object> values =
          with(
              "type", column.field().type(),
              "path", column.path().isEmpty() ? null : variables.live(column.path()),
              "format", format.mask().isEmpty() ? null : format.mask(),
              "symbols", symbols.isEmpty() ? null : symbols,
              "trim", column.trim() == Trim.NONE ? null : column.trim(),
              "repeat", onlyIf(column.repeat()));
      settings.put(add(column.field()), values.size() == 1 ? column.field().type() : values);
    }
    return settings;
  }

  /** Adds facts, and returns the setting {@code details} if there are any. */
  @Nullable Map<String, FileDetail> facts(List<DetailField> facts) {
    Map<String, FileDetail> settings = new LinkedHashMap<>();
    for (DetailField fact : facts) {
      if (!fact.name().isEmpty()) {
        settings.put(add(fact.field()), fact.detail());
      }
    }
    return settings.isEmpty() ? null : settings;
  }

  private String add(HopField field) {
    String name = Rows.freeName(variables.fixed(field.name()), taken);
    taken.add(name);
    all.add(field.named(name));
    return name;
  }

  /** Returns the settings that name the files: a field of the input, or else the list. */
  static Map<String, Object> source(Flow flow, @Nullable Rows input, String field, FileList files) {
    return input == null
        ? with("files", files.settings(flow.variables()))
        : with("field", input.field(field).name(), "variables", FileList.variablesOf(flow.site()));
  }

  /** Adds the reader, and gives its rows and its errors. */
  void give(Flow flow, @Nullable Rows input, String type, Map<String, Object> settings) {
    Rows rows = input == null ? flow.source(type, settings) : input.then(type, settings);
    if (input == null && flow.handlesErrors()) {
      flow.reject(rows.output("errors"));
    }
    flow.give(rows.describe(all));
  }
}
