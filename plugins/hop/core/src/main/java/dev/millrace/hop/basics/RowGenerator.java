package dev.millrace.hop.basics;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A number of rows with the same values. */
@ExtensionOf(point = TransformTranslator.class, name = "rowgenerator")
public final class RowGenerator implements TransformTranslator {
  private record Constant(HopField field, String value, boolean empty) {}

  @Override
  public Recipe read(Options options, Traits traits) {
    if (options.flag("never_ending")) {
      throw new Unsupported(
          "generating rows without end", "a run publishes nothing until it has ended");
    }
    options.ignore("interval_in_ms", "row_time_field", "last_time_field");
    String limit = options.text("limit", "0");
    List<Constant> constants =
        options.all("fields/field").stream()
            .map(
                field ->
                    new Constant(
                        HopField.read(field), field.text("nullif"), field.flag("set_empty_string")))
            .filter(constant -> !constant.field().name().isEmpty())
            .toList();
    return flow -> {
      Map<String, Object> values = new LinkedHashMap<>();
      List<HopField> fields = new ArrayList<>();
      for (Constant constant : constants) {
        HopField field =
            constant.field().named(Rows.freeName(constant.field().name(), values.keySet()));
        values.put(field.name(), valueOf(constant));
        fields.add(field);
      }
      Object rows =
          limit.strip().matches("\\d{1,18}")
              ? Long.valueOf(limit.strip())
              : flow.variables().live(limit.strip());
      Rows generated =
          flow.source("generate", with("rows", rows, "fields", values.isEmpty() ? null : values));
      if (rows instanceof Live) {
        // Its variable may have no value until the run.
        generated.stating(
            fields.stream().map(field -> new Field(field.name(), field.type().type())).toList());
      }
      flow.give(generated.describe(fields));
    };
  }

  private static Object valueOf(Constant constant) {
    Type type = constant.field().type().type();
    Object value =
        constant.empty() && type == Type.TEXT ? "" : constant.field().parse(constant.value());
    return value instanceof String || value instanceof Long || value instanceof Boolean
        ? value
        : with("type", type, "value", value == null ? null : type.print(value));
  }
}
