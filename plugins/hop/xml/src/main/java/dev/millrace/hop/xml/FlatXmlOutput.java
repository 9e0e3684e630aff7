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
import dev.millrace.hop.xml.write.HopXmlDocuments.Empty;
import dev.millrace.hop.xml.write.TreeNode.Kind;
import java.util.ArrayList;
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
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    XmlTarget target = XmlTarget.read(options, traits, true);
    String encoding = options.text("encoding", "UTF-8");
    String namespace = options.text("name_space");
    Map<String, Object> root =
        with(
            "depth",
            0,
            "name",
            options.text("xml_main_element", "Rows"),
            "namespace",
            namespace.isEmpty() ? null : namespace);
    Map<String, Object> loop =
        with("depth", 1, "name", options.text("xml_repeat_element", "Row"), "loop", true);
    List<Listed> listed = options.all("fields/field").stream().map(Listed::read).toList();
    boolean omitsNulls = options.flag("file/omit_null_values") && !listed.isEmpty();
    return flow -> {
      // Hop makes the file even if no rows can come.
      Rows input =
          flow.getsRows() || target.waitsForRows()
              ? flow.input()
              : flow.source("generate", with("rows", 0, "fields", with("none", "")));
      List<Listed> all =
          !flow.getsRows()
              ? List.of()
              : listed.isEmpty()
                  ? input.fields().stream()
                      .map(field -> new Listed(field.name(), field.name(), false, field.format()))
                      .toList()
                  : listed;
      TextFields texts = new TextFields(input);
      List<Map<String, Object>> nodes = new ArrayList<>(List.of(root, loop));
      List<HopField> sized = new ArrayList<>();
      for (int i = 0; i < all.size(); i++) {
        Listed each = all.get(i);
        HopField field = input.field(each.field());
        boolean optional = omitsNulls && !each.attribute();
        String text = field.with(each.format()).asText();
        if (i > 0 && !each.attribute()) {
          nodes.add(with("depth", 2, "kind", Kind.TEXT, "text", " "));
        }
        nodes.add(
            with(
                "depth",
                2,
                "kind",
                each.attribute() ? Kind.ATTRIBUTE : null,
                "name",
                each.name(),
                "field",
                texts.of(optional ? Sql.call("nullif", text, "''") : text),
                "optional",
                optional ? true : null));
        sized.add(
            field.with(field.format().withSize(each.format().length(), each.format().precision())));
      }
      Rows rows =
          texts
              .rows()
              .then(
                  "hop-xml-documents",
                  with(
                      "nodes",
                      nodes,
                      "encoding",
                      encoding,
                      "prolog",
                      "\n",
                      "rows",
                      target.rows() > 0 ? target.rows() : null,
                      "empty",
                      target.waitsForRows() ? null : Empty.ROOT));
      target.write(flow, rows.output("text"), encoding);
      if (flow.getsRows()) {
        flow.give(texts.dropFrom(rows).describe(sized));
      }
    };
  }
}
