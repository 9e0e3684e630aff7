package dev.millrace.hop.fields.choosing;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.Sql;
import java.util.List;

/** Makes fields null where they have some value. */
@ExtensionOf(point = TransformTranslator.class, name = "nullif")
public final class NullIf implements TransformTranslator {
  private record Item(String name, String value) {}

  @Override
  public Recipe read(Options options, Traits traits) {
    List<Item> items =
        options.all("fields/field").stream()
            .map(field -> new Item(field.text("name"), field.text("value")))
            .toList();
    return flow -> {
      Sheet sheet = new Sheet(flow.input());
      for (Item item : items) {
        Sheet.Slot slot = sheet.slot(item.name);
        sheet.replace(slot, without(item.value, slot.value()));
      }
      flow.give(sheet.rows());
    };
  }

  private static String without(String text, HopField field) {
    if (field.ignoresCase() && !text.isEmpty()) {
      return "if(%s = lower(upper(%s)), null, %s)"
          .formatted(field.key(), Sql.text(text), field.sql());
    }
    // Hop reads the value by the field's mask, but not by its separators.
    String value =
        field.type().isPlainText()
            ? Sql.text(text)
            : field.with(Format.NONE.withMask(field.format().mask())).constant(text);
    return Sql.call("nullif", field.sql(), value);
  }
}
