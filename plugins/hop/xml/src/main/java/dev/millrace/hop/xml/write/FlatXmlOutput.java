package dev.millrace.hop.xml.write;

import static dev.millrace.hop.transform.Settings.with;
import static dev.millrace.hop.value.Sql.call;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.output.DocumentRows;
import dev.millrace.hop.output.DocumentText;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes an element for each row, and passes the rows on. */
@ExtensionOf(point = TransformTranslator.class, name = "xmloutput")
public final class FlatXmlOutput implements TransformTranslator {
  /** A field that is written. */
  private record Listed(String field, String name, boolean attribute, Format format) {
    static Listed read(Options options) {
      // Hop's output looks at neither.
      options.ignore("type", "nullif");
      String field = options.text("name");
      return new Listed(
          field,
          options.text("element", field),
          options.choice("content_type", Map.of("", false, "Element", false, "Attribute", true)),
          Format.read(options));
    }

    static List<Listed> all(Rows input) {
      return input.fields().stream()
          .map(field -> new Listed(field.name(), field.name(), false, field.format()))
          .toList();
    }

    /** Returns the field as it is passed on. */
    HopField sized(Rows input) {
      HopField given = input.field(field);
      return given.with(given.format().withSize(format.length(), format.precision()));
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    XmlTarget target = XmlTarget.read(options, traits, true);
    XmlEncoding encoding = XmlEncoding.read(options);
    ElementMarkup root =
        ElementMarkup.streamed(
            options.text("xml_main_element", "Rows"), options.text("name_space"), encoding);
    String rowName = options.text("xml_repeat_element", "Row");
    List<Listed> listed = options.all("fields/field").stream().map(Listed::read).toList();
    boolean omitsNulls = options.flag("file/omit_null_values") && !listed.isEmpty();
    return flow -> {
      // Hop makes the file even if no rows can come.
      Rows input =
          flow.getsRows() || target.waitsForRows()
              ? flow.input()
              : flow.source("generate", with("rows", 0, "fields", with("none", "")));
      List<Listed> all =
          !flow.getsRows() ? List.of() : listed.isEmpty() ? Listed.all(input) : listed;
      ElementMarkup row = ElementMarkup.streamed(rowName, "", encoding);
      fill(row, all, input, omitsNulls, encoding);
      XmlLayout layout =
          new XmlLayout(
              encoding, "\n", List.of(new XmlLayout.Enclosing(root, null)), row.whole(null), "\n");
      XmlLayout.Pieces pieces = layout.pieces(DocumentRows.of(input, target.rows()));
      String empty =
          encoding.within(call("concat", layout.start(), root.opening(), "'\n'", layout.closing()));
      target
          .files()
          .write(
              flow,
              pieces.rows(),
              new DocumentText(
                  pieces.piece(),
                  single -> layout.closing(),
                  target.waitsForRows() ? null : empty));
      if (flow.getsRows()) {
        flow.give(input.describe(all.stream().map(each -> each.sized(input)).toList()));
      }
    };
  }

  private static void fill(
      ElementMarkup row, List<Listed> all, Rows input, boolean omitsNulls, XmlEncoding encoding) {
    // A field that is listed twice has the later format both times.
    Map<HopField, Format> formats = new HashMap<>();
    all.forEach(each -> formats.put(input.field(each.field()), each.format()));
    for (int i = 0; i < all.size(); i++) {
      Listed each = all.get(i);
      HopField field = input.field(each.field());
      String text = field.with(requireNonNull(formats.get(field))).asText();
      if (each.attribute()) {
        row.attribute(each.name(), text);
        continue;
      } else if (i > 0) {
        row.markup("' '");
      }
      ElementMarkup element = ElementMarkup.streamed(each.name(), "", encoding);
      element.text(text);
      row.child(element, omitsNulls ? call("nullif", text, "''") : null);
    }
  }
}
