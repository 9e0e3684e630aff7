package dev.millrace.hop.xml.write;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds a field with some of the row's values as an element. */
@ExtensionOf(point = TransformTranslator.class, name = "addxml")
public final class AddXml implements TransformTranslator {
  /** A field that goes into the element. */
  private record Listed(
      String field, String name, Format format, String ifNull, boolean attribute, String parent) {
    static Listed read(Options options) {
      options.ignore("type");
      String field = options.text("name");
      return new Listed(
          field,
          options.text("element", field),
          Format.read(options),
          options.text("nullif"),
          options.flag("attribute"),
          options.text("attributeParentName"));
    }

    String text(HopField value, boolean omitsNulls) {
      Format own =
          value.type().isNumeric() && format.mask().isEmpty()
              ? format.withMask("#,##0.###")
              : format;
      boolean masked =
          value.type().isNumeric() || (value.type().isTime() && !format.mask().isEmpty());
      String text = call("nullif", (masked ? value.with(own) : value).asText(), "''");
      return omitsNulls ? text : call("coalesce", text, Sql.text(ifNull));
    }
  }

  /** An element in the root, and the value without which it is left out, if there is one. */
  private record Child(String name, ElementMarkup element, @Nullable String onlyWith) {}

  @Override
  public Recipe read(Options options, Traits traits) {
    String root = options.text("xml_repeat_element", "Row");
    String into = options.text("valueName", "xmlvaluename");
    XmlEncoding encoding = XmlEncoding.read(options);
    boolean declares = !options.flag("file/omitXMLheader");
    boolean omitsNulls = options.flag("file/omitNullValues");
    List<Listed> listed = options.all("fields/field").stream().map(Listed::read).toList();
    return flow -> {
      Rows input = flow.input();
      ElementMarkup element = ElementMarkup.inTree(root, encoding);
      List<Child> children = new ArrayList<>();
      for (Listed each : listed) {
        String value = each.text(input.field(each.field()), omitsNulls);
        // An element with empty text is one tag.
        String text = call("nullif", value, "''");
        if (each.attribute()) {
          addAttribute(each, value, children, element);
        } else if (each.name().equals(root)) {
          element.text(text);
        } else {
          Child child =
              new Child(
                  each.name(),
                  ElementMarkup.inTree(each.name(), encoding),
                  omitsNulls ? value : null);
          child.element().text(text);
          element.child(child.element(), child.onlyWith());
          children.add(child);
        }
      }
      String start = declares ? Sql.text(TreeText.declaration(encoding.name())) + " || " : "";
      HopField result = new HopField(input.freeName(into), HopType.STRING);
      flow.give(input.calculate(Map.of(result, start + encoding.within(element.whole(null)))));
    };
  }

  /**
   * It goes on the first element so far that has its parent's name, or failing that on the root.
   */
  private static void addAttribute(
      Listed attribute, String value, List<Child> children, ElementMarkup root) {
    String unplaced = value;
    for (Child child : children) {
      if (child.name().equals(attribute.parent())) {
        child.element().attribute(attribute.name(), unplaced);
        if (child.onlyWith() == null) {
          return;
        }
        unplaced = "case when %s is null then %s end".formatted(child.onlyWith(), unplaced);
      }
    }
    root.attribute(attribute.name(), unplaced);
  }
}
