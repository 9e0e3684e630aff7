package dev.millrace.hop.basics;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are written in the file. Their masks are applied now, so the grid holds plain values.
 */
@ExtensionOf(point = TransformTranslator.class, name = "datagrid")
public final class DataGrid implements TransformTranslator {
  private record Column(HopField field, boolean empty) {}

  @Override
  public Recipe read(Options options, Traits traits) {
    List<Column> columns =
        options.all("fields/field").stream()
            .map(field -> new Column(HopField.read(field), field.flag("set_empty_string")))
            .toList();
    List<List<String>> lines =
        options.all("data/line").stream()
            .map(line -> line.all("item").stream().map(Options::text).toList())
            .toList();
    return flow -> {
      Map<String, Type> types = new LinkedHashMap<>();
      List<HopField> fields = new ArrayList<>();
      List<String> neverEmpty = new ArrayList<>();
      for (Column column : columns) {
        if (!column.field().name().isEmpty()) {
          HopField field =
              column.field().named(Rows.freeName(column.field().name(), types.keySet()));
          types.put(field.name(), field.type().type());
          fields.add(field);
          if (!column.empty()) {
            neverEmpty.add(field.name());
          }
        }
      }
      flow.give(
          fields.isEmpty()
              ? flow.source("generate", with("rows", lines.size()))
              : flow.source(
                      "grid",
                      with(
                          "fields",
                          types,
                          "rows",
                          lines.stream().map(line -> row(line, columns)).toList()))
                  .withoutEmptyText(neverEmpty)
                  .describe(fields));
    };
  }

  private static List<@Nullable Object> row(List<String> line, List<Column> columns) {
    List<@Nullable Object> row = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      HopField field = columns.get(i).field();
      String text = i < line.size() ? line.get(i) : "";
      if (columns.get(i).empty() && field.type() == HopType.STRING) {
        row.add("");
      } else if (!field.name().isEmpty()) {
        // Hop takes text that is only spaces for none.
        Object value = field.parse(text.isBlank() ? "" : text);
        row.add(
            value == null || value instanceof Long || value instanceof Boolean
                ? value
                : field.type().type().print(value));
      }
    }
    return row;
  }
}
