package dev.millrace.hop.xml;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import dev.millrace.hop.value.Trim;
import dev.millrace.hop.xml.write.HopXmlDocuments.Empty;
import dev.millrace.hop.xml.write.TreeNode.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Fills a tree of elements from the rows, for files or for a field. */
@ExtensionOf(point = TransformTranslator.class, name = "advancedxmloutput")
public final class AdvancedXmlOutput implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    options.only("operation_type", "writetofile", "outputvalue", "both");
    String operation = options.text("operation_type", "writetofile").strip();
    boolean toFile = !operation.equalsIgnoreCase("outputvalue");
    boolean toField = !operation.equalsIgnoreCase("writetofile");
    XmlTarget target = XmlTarget.read(options, traits, toFile);
    boolean skipsEmpty = options.flag("file/do_not_create_empty_file") || target.waitsForRows();
    String field = options.text("output_xml_field", "outputXml");
    boolean keepsFields = options.flag("include_input_fields_in_output", true);
    String encoding = options.text("encoding", "UTF-8");
    boolean compact = options.flag("compact_file");
    boolean withSchema = options.flag("generate_xsd");
    OutputNode root = OutputNode.read(options.child("tree"));
    Function<Variables, String> prolog = prolog(options, compact ? "" : "\n");
    Filling filling =
        new Filling(
            options.flag("create_empty_element"),
            options.flag("create_attr_if_null"),
            options.flag("create_attr_if_unmapped"),
            options.flag("trim_values") ? Trim.BOTH : Trim.NONE,
            options.text("default_decimal_separator"),
            options.text("default_grouping_separator"));
    return flow -> {
      Rows input = flow.input();
      Map<String, HopField> formatted = new LinkedHashMap<>();
      filling.format(root, input, formatted);
      Rows described = input.describe(formatted.values());
      TextFields texts = new TextFields(described);
      List<Map<String, Object>> nodes = new ArrayList<>();
      filling.list(root, 0, described, texts, nodes);
      String wanted = toField ? flow.variables().fixed(field) : "";
      String into = toField ? input.freeName(wanted) : null;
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
                      prolog.apply(flow.variables()),
                      "compact",
                      compact ? true : null,
                      "rows",
                      target.rows() > 0 ? target.rows() : null,
                      "empty",
                      skipsEmpty || !toFile ? null : Empty.PROLOG,
                      "into",
                      into));
      if (toFile) {
        target.write(flow, rows.output("text"), encoding);
        if (withSchema) {
          target.writeSchema(flow, rows.output("text"), encoding, root.schema(input, encoding));
        }
      }
      flow.give(
          into == null || keepsFields
              ? texts.dropFrom(rows)
              : rows.select(Map.of(new HopField(wanted, HopType.STRING), into)));
    };
  }

  private static Function<Variables, String> prolog(Options options, String lineEnd) {
    String first = options.flag("blank_line_after_xml_decl") ? lineEnd : "";
    List<String> written =
        Stream.of(
                "doctype_root",
                "doctype_public",
                "doctype_system",
                "xsl_stylesheet_href",
                "xsl_stylesheet_type")
            .map(options::text)
            .toList();
    return variables -> {
      List<String> values = written.stream().map(variables::fixed).toList();
      if (values.stream().anyMatch(value -> value.matches("(?s).*[\"<>].*"))) {
        throw new Refusal("the DOCTYPE and the stylesheet cannot hold \", < or >");
      }
      String known = values.get(1).isEmpty() ? "" : " PUBLIC \"" + values.get(1) + "\"";
      String place =
          values.get(2).isEmpty()
              ? ""
              : (known.isEmpty() ? " SYSTEM" : "") + " \"" + values.get(2) + "\"";
      String type = values.get(4).isEmpty() ? "text/xsl" : values.get(4);
      return first
          + (values.get(0).isEmpty()
              ? ""
              : "<!DOCTYPE " + values.get(0) + known + place + ">" + lineEnd)
          + (values.get(3).isEmpty()
              ? ""
              : "<?xml-stylesheet type=\""
                  + type
                  + "\" href=\""
                  + values.get(3)
                  + "\"?>"
                  + lineEnd);
    };
  }

  /** The options by which values get into the nodes. */
  private record Filling(
      boolean emptyElements,
      boolean nullAttributes,
      boolean unmappedAttributes,
      Trim trim,
      String decimal,
      String group) {
    /** In Hop a node changes the format of its field, for all the nodes that have that field. */
    void format(OutputNode node, Rows input, Map<String, HopField> formatted) {
      if (!node.field().isEmpty()) {
        HopField given = input.field(node.field());
        Format own = node.format();
        Format format =
            formatted
                .getOrDefault(given.name(), given)
                .format()
                .with("decimal", decimal)
                .with("group", group);
        format = own.mask().isEmpty() ? format : format.withMask(own.mask());
        format =
            own.length() > 0 || own.precision() > 0
                ? format.withSize(own.length(), own.precision())
                : format;
        for (Map.Entry<String, String> symbol : node.symbols().entrySet()) {
          format = format.with(symbol.getKey(), symbol.getValue());
        }
        formatted.put(given.name(), given.with(format));
      }
      node.children().forEach(child -> format(child, input, formatted));
    }

    void list(
        OutputNode node, int depth, Rows input, TextFields texts, List<Map<String, Object>> nodes) {
      boolean mapped = !node.field().isEmpty();
      boolean isKey = node.groups() && node.isAroundLoop();
      String text = mapped ? Sql.call("nullif", input.field(node.field()).asText(), "''") : "";
      String fallback =
          switch (node.kind()) {
            case ATTRIBUTE ->
                node.forced() || (mapped ? nullAttributes : unmappedAttributes)
                    ? node.fallback()
                    : null;
            case ELEMENT -> node.fallback().isEmpty() ? null : trim.apply(node.fallback());
            default -> null;
          };
      boolean optional =
          node.kind() == Kind.ELEMENT
              && node.children().isEmpty()
              && !node.forced()
              && !emptyElements;
      nodes.add(
          with(
              "depth", depth,
              "kind", node.kind() == Kind.ELEMENT ? null : node.kind(),
              "name", node.name(),
              "namespace", node.namespace().isEmpty() ? null : node.namespace(),
              "field",
                  mapped && !isKey
                      ? texts.of(node.kind() == Kind.FRAGMENT ? text : trim.expression(text))
                      : null,
              "text", fallback,
              "optional", optional ? true : null,
              "loop", node.loop() ? true : null,
              "group-by", isKey ? texts.of(text) : null,
              "unwrap", node.unwraps() ? true : null));
      node.children().forEach(child -> list(child, depth + 1, input, texts, nodes));
    }
  }
}
