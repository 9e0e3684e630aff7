package dev.millrace.engine.position;

import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.yaml.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Some settings as they are written, and the parameters that may fill them. */
record WrittenSettings(Node with, Parameters view) {
  WrittenSettings part(Node.Entry entry) {
    return new WrittenSettings(
        new Node.Mapping(Map.of(entry.key().text(), entry), with.place()), view);
  }

  /** Returns each setting by itself. */
  Collection<Node.Entry> entries() {
    return with instanceof Node.Mapping mapping ? mapping.entries().values() : List.of();
  }

  /** Gives each single value, with the keys that lead to it. */
  void forEachValue(BiConsumer<List<String>, String> action) {
    walk(with, List.of(), action);
  }

  private static void walk(Node node, List<String> keys, BiConsumer<List<String>, String> action) {
    if (node instanceof Node.Scalar scalar) {
      action.accept(keys, scalar.text());
    } else if (node instanceof Node.Mapping mapping) {
      for (Node.Entry entry : mapping.entries().values()) {
        List<String> longer = new ArrayList<>(keys);
        longer.add(entry.key().text());
        walk(entry.value(), longer, action);
      }
    } else {
      node.asList().forEach(item -> walk(item, keys, action));
    }
  }

  /** Returns the values of the parameters that they name. */
  Map<String, String> parameters() {
    Map<String, String> used = new TreeMap<>();
    with.scalars().forEach(scalar -> used.putAll(parametersIn(scalar.text())));
    return used;
  }

  /** Returns some of their text with its parameters filled in. */
  String filled(String text) {
    String filled = text;
    for (Map.Entry<String, String> each : parametersIn(text).entrySet()) {
      filled = filled.replace("${" + each.getKey() + "}", each.getValue());
    }
    return filled;
  }

  Map<String, String> parametersIn(String text) {
    Map<String, String> used = new TreeMap<>();
    view.values()
        .forEach(
            (name, value) -> {
              if (names(text, name)) {
                used.put(name, value.text());
              }
            });
    return used;
  }

  /** Returns whether some text fills a parameter in, or binds it as SQL or a script would. */
  static boolean names(String text, String parameter) {
    return text.contains(parameter)
        && Pattern.compile(
                "(\\$\\{|:|parameter\\([\"'])" + Pattern.quote(parameter) + "(?![\\p{L}\\p{N}_])")
            .matcher(text)
            .find();
  }
}
