package dev.millrace.hop.xml.write;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the expression for an element. It takes expressions too, and leaves out what is null. */
final class ElementMarkup {
  /** The order of attributes in a printed tree. */
  static final Comparator<String> TREE_ORDER =
      Comparator.comparing((String name) -> !name.startsWith("xmlns"))
          .thenComparing(Comparator.naturalOrder());

  private final String name;
  private final XmlEncoding encoding;
  private final String escape;
  private final Map<String, String> attributes;
  private final List<Supplier<String>> content = new ArrayList<>();

  private ElementMarkup(
      String name, XmlEncoding encoding, String escape, Map<String, String> attributes) {
    this.name = encoding.checked(name);
    this.encoding = encoding;
    this.escape = escape;
    this.attributes = attributes;
  }

  /** Starts one as Hop's outputs write it. The default namespace that it declares may be empty. */
  static ElementMarkup streamed(String name, String namespace, XmlEncoding encoding) {
    ElementMarkup element =
        new ElementMarkup(name, encoding, "hop_xml_escape", new LinkedHashMap<>());
    if (!namespace.isEmpty()) {
      element.attribute("xmlns", Sql.text(namespace));
    }
    return element;
  }

  /** Starts one as AddXML prints it. */
  static ElementMarkup inTree(String name, XmlEncoding encoding) {
    return new ElementMarkup(name, encoding, "hop_xml_tree_escape", new TreeMap<>(TREE_ORDER));
  }

  /** Adds an attribute. Of two with one name, the later wins. */
  void attribute(String attribute, String value) {
    attributes.merge(
        encoding.checked(attribute), value, (earlier, later) -> call("coalesce", later, earlier));
  }

  /** Adds text. */
  void text(String value) {
    markup(call(escape, value, "false"));
  }

  /** Adds content that is XML already. */
  void markup(String markup) {
    content.add(() -> markup);
  }

  /**
   * Adds an element, which may still get attributes.
   *
   * @param onlyWith a value without which it is left out, or null if it is always there
   */
  void child(ElementMarkup child, @Nullable String onlyWith) {
    content.add(() -> child.whole(onlyWith));
  }

  /** Returns all of it. See {@link #child} for {@code onlyWith}. */
  String whole(@Nullable String onlyWith) {
    String whole = callWithContent("hop_xml_element", Sql.text(name), attributes());
    return onlyWith == null
        ? whole
        : "case when (%s) is not null then %s end".formatted(onlyWith, whole);
  }

  /** Returns it without its end tag, so that more can follow. */
  String opening() {
    return callWithContent("concat", Sql.text("<" + name), attributes(), "'>'");
  }

  /** Returns the text of that tag. */
  String endTag() {
    return "</" + name + ">";
  }

  private String attributes() {
    StringJoiner all = new StringJoiner(", ", "concat(", ")").setEmptyValue("''");
    attributes.forEach(
        (attribute, value) ->
            all.add(
                "%s || %s || '\"'"
                    .formatted(Sql.text(" " + attribute + "=\""), call(escape, value, "true"))));
    return all.toString();
  }

  private String callWithContent(String function, String... first) {
    return call(
        function,
        Stream.concat(Stream.of(first), content.stream().map(Supplier::get))
            .toArray(String[]::new));
  }
}
