package dev.millrace.hop.fields.adding;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.Map;

/** Adds fields with the same values in every row. Hop fills in no variables here. */
@ExtensionOf(point = TransformTranslator.class, name = "constant")
public final class Constant implements TransformTranslator {
  private record Item(HopField field, String text, boolean empty) {
    /** The separators serve only to read the value. */
    HopField result() {
      Format format = field.format();
      return field.with(
          Format.NONE.withMask(format.mask()).withSize(format.length(), format.precision()));
    }

    String expression() {
      if (empty || text.isEmpty()) {
        return empty && field.type() == HopType.STRING ? "''" : field.constant("");
      }
      return switch (field.type()) {
        case BOOLEAN -> String.valueOf(text.equalsIgnoreCase("Y") || text.equalsIgnoreCase("true"));
        case INTEGER, BIGNUMBER ->
            field.with(Format.preset(field.type())).constant(text.replaceFirst("^\\+", ""));
        case NUMBER -> field.with(field.format().with("loose", "true")).constant(text);
        case DATE -> field.with(field.format().with("lenient", "true")).constant(text);
        default -> field.constant(text);
      };
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    List<Item> items =
        options.all("fields/field").stream()
            .map(
                field ->
                    new Item(
                        HopField.read(field), field.text("nullif"), field.flag("set_empty_string")))
            .filter(item -> !item.field.name().isEmpty())
            .toList();
    return flow ->
        flow.give(
            Sheet.adding(
                flow,
                flow.input(),
                items.stream().map(item -> Map.entry(item.result(), item.expression())).toList()));
  }
}
