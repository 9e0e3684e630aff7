package dev.millrace.hop.fields.choosing;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Type;
import dev.millrace.hop.fields.Given;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Replaces nulls in the fields that it names, in those of some types, or in all. */
@ExtensionOf(point = TransformTranslator.class, name = "ifnull")
public final class IfNull implements TransformTranslator {
  /** What to put in a field or a type with some name. */
  private record Fallback(String name, String value, String mask, boolean empty) {
    static Fallback read(Options item, String emptyFlag) {
      return new Fallback(
          item.text("name"), item.text("value"), item.text("mask"), item.flag(emptyFlag));
    }

    void apply(Sheet sheet, Sheet.Slot slot, Variables variables) {
      HopField field = slot.value();
      boolean isText = field.type().type() == Type.TEXT;
      String present = isText ? Sql.call("nullif", field.sql(), "''") : field.sql();
      if (empty && isText) {
        sheet.replace(slot, Sql.call("coalesce", field.sql(), "''"));
      } else if (!empty && !value.isEmpty()) {
        String own = variables.fixed(mask);
        HopField masked = own.isEmpty() ? field : field.with(field.format().withMask(own));
        sheet.replace(slot, Sql.call("coalesce", present, Given.value(value, masked, variables)));
      }
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    boolean byName = options.flag("selectFields");
    boolean byType = options.flag("selectValuesType");
    List<Fallback> named =
        options.all("fields/field").stream()
            .map(item -> Fallback.read(item, "set_empty_string"))
            .toList();
    Map<String, Fallback> typed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.all("valuetypes/valuetype").stream()
        .map(item -> Fallback.read(item, "set_type_empty_string"))
        .forEach(fallback -> typed.put(fallback.name, fallback));
    String value = options.text("replaceAllByValue");
    Fallback forTimes = new Fallback("", value, options.text("replaceAllMask"), false);
    Fallback forOthers = new Fallback("", value, "", options.flag("setEmptyStringAll"));
    return flow -> {
      Sheet sheet = new Sheet(flow.input());
      if (byName) {
        named.forEach(each -> each.apply(sheet, sheet.slot(each.name), flow.variables()));
      } else {
        for (Sheet.Slot slot : sheet.slots()) {
          HopType type = slot.field().type();
          Fallback fallback =
              byType ? typed.get(type.name()) : type.isTime() ? forTimes : forOthers;
          if (fallback != null) {
            fallback.apply(sheet, slot, flow.variables());
          }
        }
      }
      flow.codeErrors("IFNULL001");
      flow.give(sheet.rows());
    };
  }
}
