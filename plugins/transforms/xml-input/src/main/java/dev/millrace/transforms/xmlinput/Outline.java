package dev.millrace.transforms.xmlinput;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.libraries.xml.XmlFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The elements that files have, by their local names, down to the first that repeat. */
final class Outline {
  private static final int MOST_ELEMENTS = 10_000;
  private static final int MOST_LISTED = 12;

  /** All the elements at one path. */
  static final class Node {
    final String name;
    final @Nullable Node parent;
    final Map<String, Node> children = new LinkedHashMap<>();

    /** Whether some element holds two of these. */
    boolean repeats;

    boolean hasAttributes;
    private final Set<String> namespaces = new HashSet<>();
    private long occurrences;
    private long lastSeenIn = -1;

    private Node(String name, @Nullable Node parent) {
      this.name = name;
      this.parent = parent;
    }

    /** Two of different namespaces, such as link and atom:link, are no repeat. */
    private void meet(Node holder, String namespace) {
      if (lastSeenIn != holder.occurrences) {
        namespaces.clear();
        lastSeenIn = holder.occurrences;
      }
      repeats = repeats || (holder.parent != null && !namespaces.add(namespace));
    }

    String path() {
      return parent == null ? "" : parent.path() + "/" + name;
    }
  }

  final Node document = new Node("", null);
  private Node at = document;
  private int size;
  private int skipped;

  void start(XmlFile xml) {
    Node node = skipped > 0 ? null : at.children.get(xml.local());
    if (node == null && skipped == 0 && !isFull()) {
      node = new Node(xml.local(), at);
      at.children.put(node.name, node);
      size++;
    }
    if (node != null) {
      node.meet(at, xml.namespace());
    }
    if (node == null || node.repeats) {
      skipped++;
    } else {
      node.occurrences++;
      node.hasAttributes |= xml.attributes() > 0;
      at = node;
    }
  }

  void end() {
    if (skipped > 0) {
      skipped--;
    } else {
      at = requireNonNull(at.parent);
    }
  }

  boolean isFull() {
    return size == MOST_ELEMENTS;
  }

  /** Returns its elements, the outer ones first. */
  List<Node> nodes() {
    List<Node> nodes = new ArrayList<>(document.children.values());
    for (int index = 0; index < nodes.size(); index++) {
      nodes.addAll(nodes.get(index).children.values());
    }
    return nodes;
  }

  /** Returns the paths of some elements, for a message. */
  static String list(List<Node> nodes) {
    return nodes.stream().limit(MOST_LISTED).map(Node::path).collect(joining(", "))
        + (nodes.size() > MOST_LISTED ? " and " + (nodes.size() - MOST_LISTED) + " more" : "");
  }
}
