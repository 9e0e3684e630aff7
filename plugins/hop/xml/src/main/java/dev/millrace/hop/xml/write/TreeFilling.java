package dev.millrace.hop.xml.write;

import static dev.millrace.hop.value.Sql.call;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.Sql;
import dev.millrace.hop.value.Trim;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the advanced XML output gets values into the nodes of its tree. */
record TreeFilling(
    XmlEncoding encoding,
    boolean emptyElements,
    boolean nullAttributes,
    boolean unmappedAttributes,
    Trim trim,
    String decimal,
    String group) {
  static TreeFilling read(Options options) {
    return new TreeFilling(
        XmlEncoding.read(options),
        options.flag("create_empty_element"),
        options.flag("create_attr_if_null"),
        options.flag("create_attr_if_unmapped"),
        options.flag("trim_values") ? Trim.BOTH : Trim.NONE,
        options.text("default_decimal_separator"),
        options.text("default_grouping_separator"));
  }

  /** In Hop a node changes the format of its field, for all the nodes that have that field. */
  Rows formatted(OutputNode root, Rows input) {
    Map<String, HopField> formatted = new LinkedHashMap<>();
    for (OutputNode node : root.all().filter(each -> !each.field().isEmpty()).toList()) {
      HopField given = input.field(node.field());
      Format own = node.format();
      Format format =
          formatted
              .getOrDefault(given.name(), given)
              .format()
              .with("decimal", decimal)
              .with("group", group);
      format = own.mask().isEmpty() ? format : format.withMask(own.mask());
      if (own.length() > 0 || own.precision() > 0) {
        format = format.withSize(own.length(), own.precision());
      }
      for (Map.Entry<String, String> symbol : node.symbols().entrySet()) {
        format = format.with(symbol.getKey(), symbol.getValue());
      }
      formatted.put(given.name(), given.with(format));
    }
    return input.describe(formatted.values());
  }

  /** Fills a tree from rows that have been {@link #formatted}. */
  XmlLayout layout(OutputNode root, Rows input, String prolog, String lineEnd) {
    List<XmlLayout.Enclosing> around = new ArrayList<>();
    OutputNode node = root;
    while (!node.loop()) {
      // The field of a group is its key, and not its text.
      String value = textOf(node, node.groups() ? null : fieldOf(node, input));
      around.add(
          new XmlLayout.Enclosing(
              element(node, value, input), node.groups() ? fieldOf(node, input) : null));
      node = node.children().stream().filter(OutputNode::leadsToLoop).findFirst().orElseThrow();
    }
    String value = textOf(node, fieldOf(node, input));
    String loop = element(node, value, input).whole(neededBy(node, value));
    return new XmlLayout(encoding, prolog, around, loop, lineEnd);
  }

  /** Returns an element without the child that leads to the loop, which Hop writes last. */
  private ElementMarkup element(OutputNode node, @Nullable String value, Rows input) {
    ElementMarkup element = ElementMarkup.streamed(node.name(), node.namespace(), encoding);
    if (value != null) {
      element.text(value);
    }
    for (OutputNode child : node.children()) {
      String field = fieldOf(child, input);
      if (child.kind() == OutputNode.Kind.ATTRIBUTE) {
        boolean always = child.forced() || (field == null ? unmappedAttributes : nullAttributes);
        String text = valueOf(field, always ? child.fallback() : null);
        if (text != null) {
          element.attribute(child.name(), text);
        }
      } else if (child.kind() == OutputNode.Kind.FRAGMENT) {
        if (field != null) {
          element.markup(call("hop_xml_fragment", field, String.valueOf(child.unwraps())));
        }
      } else if (!child.leadsToLoop()) {
        String text = textOf(child, field);
        element.child(element(child, text, input), neededBy(child, text));
      }
    }
    return element;
  }

  /** Returns the value without which an element is left out, or null if it is always there. */
  private @Nullable String neededBy(OutputNode node, @Nullable String value) {
    boolean always = emptyElements || node.forced() || !node.children().isEmpty();
    return always ? null : requireNonNullElse(value, "null");
  }

  private @Nullable String textOf(OutputNode element, @Nullable String field) {
    return valueOf(field, element.fallback().isEmpty() ? null : trim.apply(element.fallback()));
  }

  private @Nullable String valueOf(@Nullable String field, @Nullable String fallback) {
    String constant = fallback == null ? null : Sql.text(fallback);
    if (field == null) {
      return constant;
    }
    return constant == null
        ? trim.expression(field)
        : call("coalesce", trim.expression(field), constant);
  }

  private static @Nullable String fieldOf(OutputNode node, Rows input) {
    return node.field().isEmpty() ? null : call("nullif", input.field(node.field()).asText(), "''");
  }
}
