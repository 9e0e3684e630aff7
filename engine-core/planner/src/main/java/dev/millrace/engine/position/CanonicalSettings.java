package dev.millrace.engine.position;

import dev.millrace.engine.settings.Shape;
import dev.millrace.engine.yaml.Node;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Gives one spelling to settings that mean the same. Bound settings would not do, since they have
 * the values of parameters and secrets in them.
 */
final class CanonicalSettings {
  /** The settings whose code is in another language than that of expressions. */
  private static final Set<String> FOREIGN = Set.of("script", "sql", "code", "expression");

  private static final String SYMBOLS = "+-*/%^=<>(),|!";

  /** Two symbols that are one token, or start a comment, unless a space parts them. */
  private static final Set<String> PAIRS =
      Set.of("<=", ">=", "<>", "!=", "==", "||", "//", "**", "->", ">>", "--", "/*");

  private CanonicalSettings() {}

  static Node of(Node with, Class<?> type) {
    return with instanceof Node.Mapping all ? settings(all, Shape.ofRecord(type)) : with;
  }

  private static Node of(Node node, Shape shape) {
    if (shape instanceof Shape.Group group && node instanceof Node.Mapping written) {
      Node.Mapping all = settings(written, group);
      Node only = group.shorthand().map(setting -> all.get(setting.name())).orElse(null);
      return only instanceof Node.Scalar && all.entries().size() == 1 ? only : all;
    } else if (shape instanceof Shape.MapOf map && node instanceof Node.Mapping written) {
      Map<String, Node.Entry> entries = new LinkedHashMap<>();
      written
          .entries()
          .forEach(
              (key, entry) ->
                  entries.put(key, new Node.Entry(entry.key(), of(entry.value(), map.value()))));
      return new Node.Mapping(entries, node.place());
    } else if (shape instanceof Shape.ListOf list && !node.isNull()) {
      return new Node.Sequence(
          node.asList().stream().map(item -> of(item, list.item())).toList(), node.place());
    } else if (shape instanceof Shape.Program && node instanceof Node.Scalar code) {
      return new Node.Scalar(withoutSpaces(code.text()), code.kind(), code.place());
    }
    return node;
  }

  /** Returns them in name order, without those that only spell their default. */
  private static Node.Mapping settings(Node.Mapping written, Shape.Group group) {
    Map<String, Node.Entry> entries = new TreeMap<>(written.entries());
    for (Shape.Setting setting : group.settings()) {
      Node.Entry entry = entries.get(setting.name());
      if (entry != null && isDefault(entry.value(), setting)) {
        entries.remove(setting.name());
      } else if (entry != null && !FOREIGN.contains(setting.name())) {
        entries.put(
            setting.name(), new Node.Entry(entry.key(), of(entry.value(), setting.shape())));
      }
    }
    return new Node.Mapping(entries, written.place());
  }

  private static boolean isDefault(Node value, Shape.Setting setting) {
    String fallback = setting.defaultValue();
    if (value instanceof Node.Scalar scalar) {
      // In a list of words, NULL is a word.
      return scalar.isNull() ? !scalar.text().equals("NULL") : scalar.text().equals(fallback);
    }
    return ("[]".equals(fallback) || "{}".equals(fallback)) && value.scalars().findAny().isEmpty();
  }

  /** Keeps only the spaces that part an expression's tokens or are quoted. */
  private static String withoutSpaces(String code) {
    if (code.contains("--") || code.contains("/*")) {
      // A comment may hold a lone quote, and end with its line.
      return code;
    }
    StringBuilder kept = new StringBuilder();
    char quote = 0;
    boolean isAfterSpace = false;
    for (int at = 0; at < code.length(); at++) {
      char next = code.charAt(at);
      if (quote == 0 && Character.isWhitespace(next)) {
        isAfterSpace = !kept.isEmpty();
        continue;
      }
      if (isAfterSpace && wouldJoin(kept.charAt(kept.length() - 1), next)) {
        kept.append(' ');
      }
      isAfterSpace = false;
      kept.append(next);
      if (next == quote) {
        quote = 0;
      } else if (quote == 0 && (next == '\'' || next == '"')) {
        quote = next;
      }
    }
    // With no space at all, it could be taken for an address with credentials.
    return kept + " ";
  }

  private static boolean wouldJoin(char last, char next) {
    return (SYMBOLS.indexOf(last) < 0 && SYMBOLS.indexOf(next) < 0)
        || PAIRS.contains("" + last + next);
  }
}
