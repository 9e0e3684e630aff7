package dev.millrace.hop.xml.read;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.unless;
import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.FileList;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import dev.millrace.hop.xml.read.HopXmlEvents.Item;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A row for each tag, attribute and text of a file, or of a field. */
@ExtensionOf(point = TransformTranslator.class, name = "xmlinputstream")
public final class XmlInputStream implements TransformTranslator {
  /** The options of one field that can be added. */
  private record Switch(Item item, String option, String name) {}

  private static final List<Switch> SWITCHES =
      List.of(
          new Switch(Item.ROW_NUMBER, "RowNumberField", "xml_row_number"),
          new Switch(Item.KIND_NUMBER, "DataTypeNumericField", "xml_data_type_numeric"),
          new Switch(Item.KIND, "DataTypeDescriptionField", "xml_data_type_description"),
          new Switch(Item.LINE, "XmlLocationLineField", "xml_location_line"),
          new Switch(Item.COLUMN, "XmlLocationColumnField", "xml_location_column"),
          new Switch(Item.ID, "XmlElementIDField", "xml_element_id"),
          new Switch(Item.PARENT_ID, "XmlParentElementIDField", "xml_parent_element_id"),
          new Switch(Item.LEVEL, "XmlElementLevelField", "xml_element_level"),
          new Switch(Item.PATH, "XmlPathField", "xml_path"),
          new Switch(Item.PARENT_PATH, "XmlParentPathField", "xml_parent_path"),
          new Switch(Item.NAME, "XmlDataNameField", "xml_data_name"),
          new Switch(Item.VALUE, "XmlDataValueField", "xml_data_value"));

  private static final Set<Item> NEVER_RENAMED =
      Set.of(
          Item.ID, Item.PARENT_ID, Item.LEVEL, Item.PATH, Item.PARENT_PATH, Item.NAME, Item.VALUE);

  @Override
  public Recipe read(Options options, Traits traits) {
    boolean fromField = options.flag("sourceFromInput");
    if (!fromField) {
      traits.readsCommitted(Store.FILES);
    }
    String field = options.text("sourceFieldName");
    String file = options.text("filename");
    boolean addsFile = options.flag("includeFilenameField");
    String fileField = options.text("filenameField", "xml_filename");
    Map<Item, String> items = new LinkedHashMap<>();
    for (Switch each : SWITCHES) {
      String name = options.text(each.option(), each.name());
      if (options.flag("include" + each.option())) {
        if (NEVER_RENAMED.contains(each.item()) && !name.equalsIgnoreCase(each.name())) {
          throw new Unsupported(
              "another name for " + each.name() + ", which Hop then leaves empty,",
              "rename the field in a later transform");
        }
        items.put(each.item(), name);
      }
    }
    String skip = options.text("nrRowsToSkip");
    String limit = options.text("rowLimit");
    String length = options.text("defaultStringLen");
    String encoding = options.text("encoding");
    boolean namespaces = options.flag("enableNamespaces");
    boolean trims = options.flag("enableTrim");
    options.ignore("addResultFile");
    return flow -> {
      Variables variables = flow.variables();
      // With an input, the file's name may be that of a field.
      boolean named =
          !fromField && flow.hasInput() && flow.input().find(variables.peek(file)).isPresent();
      if (!fromField && file.isEmpty()) {
        throw new Refusal("the option filename is empty");
      }
      String source = named ? variables.fixed(file) : field;
      List<String> names = new ArrayList<>(fromField || named ? flow.input().names() : List.of());
      Map<HopField, String> fileName = new LinkedHashMap<>();
      if (addsFile) {
        HopField added =
            sized(Rows.freeName(variables.fixed(fileField), names), HopType.STRING, 256);
        names.add(added.name());
        fileName.put(
            added,
            fromField
                ? Sql.constant(null, Type.TEXT)
                : named ? flow.input().field(source).asText() : variables.expression(file));
      }
      Map<String, Item> fields = new LinkedHashMap<>();
      List<HopField> added = new ArrayList<>();
      items.forEach(
          (item, wanted) -> {
            String name = Rows.freeName(variables.fixed(wanted), names);
            names.add(name);
            fields.put(name, item);
            added.add(
                sized(
                    name,
                    HopType.of(item.type()),
                    switch (item) {
                      case KIND -> 25;
                      case PATH, PARENT_PATH -> 1024;
                      case NAME, VALUE -> (int) variables.fixedNumber(length, 1024);
                      default -> 10;
                    }));
          });
      Map<String, Object> settings =
          with(
              "encoding",
              fromField || encoding.isEmpty() ? null : variables.live(encoding),
              "fields",
              fields,
              "namespaces",
              onlyIf(namespaces),
              "trim",
              unless(trims),
              "skip",
              variables.fixedLimit(skip) > 0 ? variables.fixedLimit(skip) : null,
              "end-after",
              variables.fixedLimit(limit) > 0 ? variables.fixedLimit(limit) : null);
      // The mask matches nothing, so a folder is a missing file.
      FileList one = new FileList(List.of(new FileList.Entry(file, "/", "", true, false)));
      Rows rows =
          fromField || named
              ? XmlSource.reading(flow, source, fromField, "hop-xml-events", settings)
              : XmlSource.reading(flow, one, "hop-xml-events", settings);
      flow.give(rows.calculate(fileName).keep(names).describe(added));
    };
  }

  private static HopField sized(String name, HopType type, int length) {
    return new HopField(
        name, type, Format.preset(type).withSize(length, type == HopType.INTEGER ? 0 : -1));
  }
}
