package dev.millrace.hop.xml;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.Map;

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
      String text = Sql.call("nullif", (masked ? value.with(own) : value).asText(), "''");
      return omitsNulls ? text : Sql.call("coalesce", text, Sql.text(ifNull));
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    String root = options.text("xml_repeat_element", "Row");
    String into = options.text("valueName", "xmlvaluename");
    String encoding = options.text("encoding", "UTF-8");
    boolean declares = !options.flag("file/omitXMLheader");
    boolean omitsNulls = options.flag("file/omitNullValues");
    List<Listed> listed = options.all("fields/field").stream().map(Listed::read).toList();
    return flow -> {
      Rows input = flow.input();
      TextFields texts = new TextFields(input);
      List<Map<String, Object>> members =
          listed.stream()
              .map(
                  each ->
                      with(
                          "field", texts.of(each.text(input.field(each.field()), omitsNulls)),
                          "name", each.name(),
                          "attribute-of", each.attribute() ? each.parent() : null))
              .toList();
      flow.give(
          texts.dropFrom(
              texts
                  .rows()
                  .then(
                      "hop-xml-element",
                      with(
                          "root",
                          root,
                          "members",
                          members,
                          "into",
                          input.freeName(into),
                          "declaration",
                          declares ? true : null,
                          "encoding",
                          encoding))));
    };
  }
}
