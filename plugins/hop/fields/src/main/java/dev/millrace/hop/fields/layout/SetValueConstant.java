package dev.millrace.hop.fields.layout;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.fields.Given;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gives fields the same values in every row. */
@ExtensionOf(point = TransformTranslator.class, name = "setvalueconstant")
public final class SetValueConstant implements TransformTranslator {
  private record Item(String name, String value, String mask, boolean empty) {
    String expression(HopField field, boolean substitutes, Variables variables) {
      if (empty) {
        return field.type() == HopType.STRING ? "''" : field.constant("");
      }
      HopField masked = mask.isEmpty() ? field : field.with(field.format().withMask(mask));
      return substitutes ? Given.value(value, masked, variables) : Given.literal(value, masked);
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    boolean substitutes = options.flag("usevar");
    List<Item> items =
        options.all("fields/field").stream()
            .map(
                item ->
                    new Item(
                        item.text("name"),
                        item.text("value"),
                        item.text("mask"),
                        item.flag("set_empty_string")))
            .toList();
    return flow -> {
      Sheet sheet = new Sheet(flow.input());
      if (items.isEmpty()) {
        throw new Refusal("it names no field to set");
      }
      Set<Sheet.Slot> set = new HashSet<>();
      for (Item item : items) {
        Sheet.Slot slot = sheet.slot(item.name);
        if (!set.add(slot)) {
          throw new Refusal("it names the field " + Failure.quote(item.name) + " twice");
        }
        sheet.replace(slot, item.expression(slot.field(), substitutes, flow.variables()));
      }
      flow.codeErrors("SVC001");
      flow.give(sheet.rows());
    };
  }
}
