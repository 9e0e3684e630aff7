package dev.millrace.hop.xml.write;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.output.DocumentRows;
import dev.millrace.hop.output.DocumentText;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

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
    String lineEnd = options.flag("compact_file") ? "" : "\n";
    boolean withSchema = options.flag("generate_xsd");
    OutputNode root = OutputNode.readRoot(options.child("tree"));
    Function<Variables, String> prolog = prolog(options, lineEnd);
    TreeFilling filling = TreeFilling.read(options);
    return flow -> {
      Rows input = filling.formatted(root, flow.input());
      XmlLayout layout = filling.layout(root, input, prolog.apply(flow.variables()), lineEnd);
      XmlLayout.Pieces pieces = layout.pieces(DocumentRows.of(input, target.rows()));
      if (toFile) {
        String empty = skipsEmpty ? null : layout.encoding().within(layout.start());
        target
            .files()
            .write(
                flow,
                pieces.rows(),
                new DocumentText(pieces.piece(), single -> layout.closing(), empty));
      }
      if (toFile && withSchema) {
        String schema = Sql.text(root.schema(input, layout.encoding().name()));
        String piece = call("if", pieces.rows().starts(), schema, "''");
        target
            .files()
            .beside("xsd")
            .write(flow, pieces.rows(), new DocumentText(piece, single -> "''", null));
      }
      List<HopField> kept = keepsFields ? input.fields() : List.of();
      flow.give(toField ? inField(flow.variables().fixed(field), kept, pieces, layout) : input);
    };
  }

  /** Gives some fields of each document's last row, and the document. */
  private static Rows inField(
      String name, List<HopField> kept, XmlLayout.Pieces pieces, XmlLayout layout) {
    HopField result =
        new HopField(
            Rows.freeName(name, kept.stream().map(HopField::name).toList()), HopType.STRING);
    return pieces
        .rows()
        .gathered(kept, Map.of(result.name(), call("string_agg", pieces.piece(), "''")))
        .calculate(Map.of(result, result.sql() + " || " + layout.closing()));
  }

  /** Reads what stands between the XML declaration and the root. */
  private static Function<Variables, String> prolog(Options options, String lineEnd) {
    String first = options.flag("blank_line_after_xml_decl") ? lineEnd : "";
    String root = options.text("doctype_root");
    String publicId = options.text("doctype_public");
    String systemId = options.text("doctype_system");
    String stylesheet = options.text("xsl_stylesheet_href");
    String type = options.text("xsl_stylesheet_type");
    return variables -> {
      StringBuilder text = new StringBuilder(first);
      if (!plain(root, variables).isEmpty()) {
        String known = plain(publicId, variables);
        String place = plain(systemId, variables);
        text.append("<!DOCTYPE ").append(plain(root, variables));
        text.append(
            !known.isEmpty() ? " PUBLIC \"" + known + "\"" : place.isEmpty() ? "" : " SYSTEM");
        text.append(place.isEmpty() ? "" : " \"" + place + "\"").append('>').append(lineEnd);
      }
      if (!plain(stylesheet, variables).isEmpty()) {
        String stated = plain(type, variables);
        text.append(
            "<?xml-stylesheet type=\"%s\" href=\"%s\"?>%s"
                .formatted(
                    stated.isEmpty() ? "text/xsl" : stated, plain(stylesheet, variables), lineEnd));
      }
      return text.toString();
    };
  }

  private static String plain(String written, Variables variables) {
    String text = variables.fixed(written);
    if (text.matches("(?s).*[\"<>].*")) {
      throw new Refusal("the DOCTYPE and the stylesheet cannot hold \", < or >");
    }
    return text;
  }
}
