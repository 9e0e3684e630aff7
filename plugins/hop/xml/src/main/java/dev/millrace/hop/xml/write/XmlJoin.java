package dev.millrace.hop.xml.write;

import static dev.millrace.hop.transform.Settings.onlyIf;
import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.Map;

/** Puts the elements of one hop's rows into the document of another's first row. */
@ExtensionOf(point = TransformTranslator.class, name = "xmljoin")
public final class XmlJoin implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    String targets = traits.readsApart(options.required("targetXmlTransform"));
    String sources = traits.readsApart(options.required("sourceXmlTransform"));
    String target = options.required("targetXmlField");
    String source = options.required("sourceXmlField");
    String into = options.required("valueXmlField");
    String path = options.required("targetXPath");
    String by = options.text("joinCompareField");
    boolean complex = options.flag("complexJoin");
    XmlEncoding encoding = XmlEncoding.read(options);
    Map<String, Object> rules =
        with(
            "encoding", encoding.name(),
            "prolog", options.flag("omitXmlHeader") ? null : TreeText.declaration(encoding.name()),
            "omit-empty", onlyIf(options.flag("omitNullValues")));
    return flow -> {
      Variables variables = flow.variables();
      Rows main = flow.from(targets);
      Rows added = flow.from(sources);
      HopField key = new HopField(added.freeName("hop_key"), HopType.STRING);
      if (complex) {
        added = added.calculate(Map.of(key, plainText(added.field(variables.fixed(by)))));
      }
      Map<String, Object> settings =
          with(
              "target", main.field(variables.fixed(target)).name(),
              "source", added.field(variables.fixed(source)).name(),
              "path", variables.live(path),
              "by", complex ? key.name() : null,
              "into", main.freeName(variables.fixed(into)));
      settings.putAll(rules);
      flow.give(
          flow.add(
              "hop-xml-join", settings, Map.of("main", List.of(main), "source", List.of(added))));
    };
  }

  /** Hop takes Java's own text for the value, and no mask. */
  private static String plainText(HopField field) {
    if (field.type().isTime() || field.type() == HopType.BINARY) {
      throw new Unsupported(
          "comparing a date or bytes in an XPath", "convert the field to text first");
    }
    return field.type() == HopType.NUMBER
        ? field.with(Format.NONE).asText()
        : field.type().type() == Type.TEXT ? field.sql() : "cast(" + field.sql() + " as text)";
  }
}
