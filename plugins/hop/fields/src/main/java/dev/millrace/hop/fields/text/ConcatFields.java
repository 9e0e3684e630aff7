package dev.millrace.hop.fields.text;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import dev.millrace.hop.value.Trim;
import java.util.ArrayList;
import java.util.List;

/** Joins fields into one of text. */
@ExtensionOf(point = TransformTranslator.class, name = "concatfields")
public final class ConcatFields implements TransformTranslator {
  private record Item(String name, String ifNull, Trim trim) {
    static Item read(Options field) {
      // Hop writes each value in the format that it came with.
      field.ignore("type", "format", "length", "precision", "currency", "decimal", "group");
      return new Item(field.text("name"), field.text("nullif"), Trim.read(field, "trim_type"));
    }

    String text(HopField field) {
      String text = trim.expression(field.asText());
      return ifNull.isEmpty()
          ? call("coalesce", text, "''")
          : call("if", field.isNull(), Sql.text(ifNull), text);
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    // These are left from when it shared the options of the text file output. Hop reads none.
    options.ignore(
        "enclosure_forced",
        "enclosure_fix_disabled",
        "header",
        "footer",
        "format",
        "compression",
        "encoding",
        "endedLine",
        "fileNameInField",
        "fileNameField",
        "create_parent_folder",
        "file");
    String separator = options.text("separator");
    String enclosure = options.text("enclosure");
    boolean encloses = options.flag("force_enclosure");
    boolean skipsEmpty = options.flag("skip_value_empty");
    boolean removes = options.flag("ConcatFields/removeSelectedFields");
    HopField target =
        new HopField(
            options.text("ConcatFields/targetFieldName"),
            HopType.STRING,
            Format.NONE.withSize(options.integer("ConcatFields/targetFieldLength", 0), 0));
    List<Item> listed = options.all("fields/field").stream().map(Item::read).toList();
    return flow -> {
      Rows input = flow.input();
      Sheet sheet = new Sheet(input);
      List<Item> items =
          listed.isEmpty()
              ? input.names().stream().map(name -> new Item(name, "", Trim.NONE)).toList()
              : listed;
      List<String> arguments = new ArrayList<>(List.of(flow.variables().expression(separator)));
      String mark = encloses ? flow.variables().expression(enclosure) : "";
      for (Item item : items) {
        String text = item.text(input.field(item.name));
        text = skipsEmpty ? call("nullif", text, "''") : text;
        arguments.add(encloses ? mark + " || " + text + " || " + mark : text);
        if (removes) {
          sheet.find(item.name).ifPresent(sheet::remove);
        }
      }
      sheet.add(
          target, items.isEmpty() ? "''" : call("concat_ws", arguments.toArray(String[]::new)));
      flow.give(sheet.rows());
    };
  }
}
