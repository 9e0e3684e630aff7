package dev.millrace.hop.fields.adding;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.fields.Given;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Conversions;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Trim;
import java.util.List;
import java.util.Map;

/** Adds fields with the values of variables. With no input it gives one row. */
@ExtensionOf(point = TransformTranslator.class, name = "getvariable")
public final class GetVariable implements TransformTranslator {
  private record Item(HopField field, String text, Trim trim) {
    String expression(Variables variables) {
      return trim == Trim.NONE || text.isEmpty()
          ? Given.value(text, field, variables)
          : Conversions.convert(
              trim.expression(variables.expression(text)),
              HopType.STRING,
              field.type(),
              field.format());
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    List<Item> items =
        options.all("fields/field").stream()
            .map(
                field ->
                    new Item(
                        HopField.read(field),
                        Given.withoutResolvers(field.text("variable")),
                        Trim.read(field, "trim_type")))
            .filter(item -> !item.field.name().isEmpty())
            .toList();
    return flow ->
        flow.give(
            Sheet.adding(
                flow,
                Sheet.inputOrOneRow(flow),
                items.stream()
                    .map(item -> Map.entry(item.field, item.expression(flow.variables())))
                    .toList()));
  }
}
