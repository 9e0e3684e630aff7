package dev.millrace.studio.picture;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Places boxes in columns from left to right, each near those that lead to it. */
public final class Arrangement {
  private static final int COLUMN = 180;
  private static final int ROW = 120;

  /**
   * A box.
   *
   * @param at null unless the user has placed it
   */
  public record Box(String name, @Nullable Point at) {}

  /**
   * A hop or a route.
   *
   * @param aside whether it is for failures, and so leads below the main line
   */
  public record Link(String source, String target, boolean aside) {}

  private static final class Node {
    final List<Node> before = new ArrayList<>();
    final List<Node> after = new ArrayList<>();
    final List<Node> aside = new ArrayList<>();
    int waitingFor;
    int column;
    double wanted;
    double y;
  }

  /** Neighbours in a column that want overlapping room, and share the displacement. */
  private record Cluster(double sumOfTops, int size) {
    double top() {
      return sumOfTops / size;
    }
  }

  private Arrangement() {}

  /** Returns a place for each box. Those that have none go below those that have. */
  public static List<Point> of(List<Box> boxes, List<Link> links) {
    Map<String, Node> nodes = new LinkedHashMap<>();
    boxes.stream()
        .filter(box -> box.at() == null)
        .forEach(box -> nodes.put(box.name(), new Node()));
    for (Link link : links) {
      Node source = nodes.get(link.source());
      Node target = nodes.get(link.target());
      if (source != null && target != null && !source.equals(target)) {
        source.after.add(target);
        target.before.add(source);
        target.waitingFor++;
        if (link.aside()) {
          target.aside.add(source);
        }
      }
    }
    double top =
        boxes.stream()
            .map(Box::at)
            .filter(Objects::nonNull)
            .mapToDouble(at -> at.y() + ROW)
            .max()
            .orElse(0);
    for (List<Node> group : connectedGroups(nodes.values())) {
      assignColumns(group);
      top = assignRows(group, top);
    }
    return boxes.stream()
        .map(box -> box.at() != null ? box.at() : placeOf(requireNonNull(nodes.get(box.name()))))
        .toList();
  }

  private static Point placeOf(Node node) {
    return new Point(node.column * COLUMN, 10 * Math.rint(node.y / 10));
  }

  /** Each keeps the file's order. */
  private static Collection<List<Node>> connectedGroups(Collection<Node> nodes) {
    Map<Node, Node> firsts = new HashMap<>();
    Map<Node, List<Node>> groups = new LinkedHashMap<>();
    for (Node first : nodes) {
      Deque<Node> due = new ArrayDeque<>(List.of(first));
      while (!due.isEmpty()) {
        Node node = due.remove();
        if (firsts.putIfAbsent(node, first) == null) {
          due.addAll(node.before);
          due.addAll(node.after);
        }
      }
      groups
          .computeIfAbsent(requireNonNull(firsts.get(first)), absent -> new ArrayList<>())
          .add(first);
    }
    return groups.values();
  }

  private static void assignColumns(List<Node> group) {
    Set<Node> left = new LinkedHashSet<>(group);
    Deque<Node> ready =
        new ArrayDeque<>(group.stream().filter(node -> node.before.isEmpty()).toList());
    while (!left.isEmpty()) {
      // In a loop, the box that stands first in the file comes first.
      Node node = ready.isEmpty() ? left.iterator().next() : ready.remove();
      left.remove(node);
      for (Node next : node.after) {
        if (left.contains(next)) {
          next.column = Math.max(next.column, node.column + 1);
          if (--next.waitingFor == 0) {
            ready.add(next);
          }
        }
      }
    }
    // A source stands just before its first reader.
    group.stream()
        .filter(node -> node.before.isEmpty())
        .forEach(
            node ->
                node.column =
                    node.after.stream().mapToInt(next -> next.column).min().orElse(1) - 1);
  }

  /** Returns where the next group can start. */
  private static double assignRows(List<Node> group, double top) {
    SortedMap<Integer, List<Node>> columns = new TreeMap<>();
    group.forEach(
        node -> columns.computeIfAbsent(node.column, absent -> new ArrayList<>()).add(node));
    columns.values().forEach(Arrangement::stack);
    DoubleSummaryStatistics extent = group.stream().mapToDouble(node -> node.y).summaryStatistics();
    group.forEach(node -> node.y += top - extent.getMin());
    return top + extent.getMax() - extent.getMin() + ROW;
  }

  private static void stack(List<Node> column) {
    List<Node> led = new ArrayList<>();
    List<Node> sources = new ArrayList<>();
    for (Node node : column) {
      OptionalDouble middle =
          node.before.stream()
              .filter(other -> other.column < node.column)
              .mapToDouble(other -> other.y)
              .average();
      node.wanted =
          node.aside.stream()
              .filter(other -> other.column < node.column)
              .mapToDouble(other -> other.y + ROW)
              .max()
              .orElse(middle.orElse(0));
      (middle.isPresent() ? led : sources).add(node);
    }
    led.sort(Comparator.comparingDouble(node -> node.wanted));
    Deque<Cluster> clusters = new ArrayDeque<>();
    for (Node node : led) {
      Cluster cluster = new Cluster(node.wanted, 1);
      while (!clusters.isEmpty()
          && clusters.getLast().top() + ROW * clusters.getLast().size() > cluster.top()) {
        Cluster above = clusters.removeLast();
        cluster =
            new Cluster(
                above.sumOfTops()
                    + cluster.sumOfTops()
                    - (double) ROW * above.size() * cluster.size(),
                above.size() + cluster.size());
      }
      clusters.add(cluster);
    }
    Iterator<Node> nodes = led.iterator();
    double y = -ROW;
    for (Cluster cluster : clusters) {
      for (int member = 0; member < cluster.size(); member++) {
        y = cluster.top() + ROW * member;
        nodes.next().y = y;
      }
    }
    for (Node source : sources) {
      y += ROW;
      source.y = y;
    }
  }
}
