package dev.millrace.engine.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.graph.Graph;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import com.google.common.graph.Traverser;
import dev.millrace.engine.definition.ActionDefinition;
import dev.millrace.engine.definition.ActionKeys;
import dev.millrace.engine.definition.WorkflowDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The ways from one action to another. Actions go by their index in the file. */
final class Routes {
  private final WorkflowDefinition definition;
  private final List<ActionDefinition> actions;
  private final Map<String, Integer> indexes = new LinkedHashMap<>();

  Routes(WorkflowDefinition definition) {
    this.definition = definition;
    actions = definition.actions();
    actions.forEach(action -> indexes.put(action.name(), indexes.size()));
  }

  int size() {
    return actions.size();
  }

  ActionDefinition action(int index) {
    return actions.get(index);
  }

  Set<String> names() {
    return indexes.keySet();
  }

  int indexOf(String name) {
    return requireNonNull(indexes.get(name));
  }

  /** See {@link WorkflowDefinition#after}. */
  int after(int action) {
    return definition.after(action);
  }

  /** Returns the actions of the workflow's own {@code on-failure}. */
  List<Integer> handlers() {
    return indexes(definition.handlers());
  }

  /** Returns the names of those, each followed by the actions that only it leads to. */
  List<String> ofHandlers() {
    if (handlers().isEmpty()) {
      return List.of();
    }
    Set<Integer> ordinary = graph().nodes();
    return handlers().stream()
        .flatMap(
            handler ->
                Graphs.reachableNodes(graphFrom(handler, any -> true), handler).stream()
                    .filter(action -> action.equals(handler) || !ordinary.contains(action)))
        .distinct()
        .map(action -> action(action).name())
        .toList();
  }

  /** Returns the actions that a route names. */
  List<Integer> indexes(List<String> route) {
    return route.stream().filter(indexes::containsKey).map(this::indexOf).toList();
  }

  /** Returns the action of a list after which the file's order goes on, unless it does not. */
  OptionalInt lastOfList(List<String> route) {
    return route.contains(ActionKeys.END)
        ? OptionalInt.empty()
        : indexes(route).stream().mapToInt(Integer::intValue).max().stream()
            .filter(last -> action(last).keys().onSuccess().isEmpty())
            .findFirst();
  }

  /**
   * Returns the names of the actions that are in no further branch, each after those that can lead
   * to it unless they form a loop, and otherwise in the file's order. Those that nothing leads to
   * come last.
   */
  List<String> inRunningOrder() {
    Graph<Integer> graph = graph();
    int[] waitedFor = new int[size()];
    TreeSet<Integer> reached =
        new TreeSet<>(graph.nodes().isEmpty() ? Set.of() : Set.of(definition.first()));
    TreeSet<Integer> ready = new TreeSet<>();
    Set<Integer> ordered = new LinkedHashSet<>();
    while (!reached.isEmpty()) {
      Integer action = ready.isEmpty() ? reached.first() : ready.first();
      ready.remove(action);
      reached.remove(action);
      ordered.add(action);
      for (Integer following : graph.successors(action)) {
        if (!ordered.contains(following)) {
          reached.add(following);
          if (++waitedFor[following] == graph.inDegree(following)) {
            ready.add(following);
          }
        }
      }
    }
    IntStream.range(0, size()).forEach(ordered::add);
    return ordered.stream().map(action -> action(action).name()).filter(definition::runs).toList();
  }

  /**
   * Returns, for each action that a run can come to if only some take their on-failure, those that
   * may run after it.
   */
  Map<String, Set<String>> sequels(Predicate<String> branches) {
    Graph<Integer> graph = graphFrom(definition.first(), branches);
    Map<String, Set<String>> sequels = new LinkedHashMap<>();
    for (int from : graph.nodes()) {
      Set<String> later = new HashSet<>();
      Traverser.forGraph(graph)
          .breadthFirst(graph.successors(from))
          .forEach(to -> later.add(action(to).name()));
      sequels.put(action(from).name(), later);
    }
    return sequels;
  }

  /** Returns an action, and those that may run after it if only some take their on-failure. */
  Set<String> aheadOf(String start, Predicate<String> branches) {
    return graphFrom(indexOf(start), branches).nodes().stream()
        .map(action -> action(action).name())
        .collect(toSet());
  }

  /**
   * Returns whether only a failure leads to one of the workflow's own handlers, or their routes.
   */
  boolean isOnlyHandler(String name) {
    return ofHandlers().contains(name)
        && !graphFrom(definition.first(), action -> false).nodes().contains(indexOf(name));
  }

  /** Returns whether the file's order or some action's route leads to an action. */
  boolean isReached(String name) {
    return graph().nodes().contains(indexOf(name));
  }

  /** Returns the actions that nothing leads to, from the first or from a handler. */
  List<ActionDefinition> unreachable() {
    Set<Integer> reachable = new HashSet<>(graph().nodes());
    reachable.addAll(indexes(ofHandlers()));
    return IntStream.range(0, size())
        .filter(action -> !reachable.contains(action) && definition.runs(action(action).name()))
        .mapToObj(this::action)
        .toList();
  }

  /** A way to come to an action. One in a list does not go on in the file's order by itself. */
  private record Arrival(int action, boolean goesOn) {}

  /** Returns the actions that can be reached from the first, and which can run after which. */
  private Graph<Integer> graph() {
    return graphFrom(definition.first(), any -> true);
  }

  private Graph<Integer> graphFrom(int start, Predicate<String> branches) {
    MutableGraph<Integer> graph = GraphBuilder.directed().allowsSelfLoops(true).build();
    Traverser.<Arrival>forGraph(arrival -> follow(arrival, branches, graph))
        .breadthFirst(start < size() ? List.of(new Arrival(start, true)) : List.of())
        .forEach(arrival -> graph.addNode(arrival.action()));
    return graph;
  }

  /** Adds an action's routes to a graph, and returns where they lead. */
  private List<Arrival> follow(
      Arrival from, Predicate<String> branches, MutableGraph<Integer> graph) {
    List<Arrival> next = new ArrayList<>();
    BiConsumer<Integer, Arrival> link =
        (before, to) -> {
          if (to.action() < size()) {
            graph.putEdge(before, to.action());
            next.add(to);
          }
        };
    ActionKeys keys = action(from.action()).keys();
    if (keys.onSuccess().isEmpty() && from.goesOn()) {
      link.accept(from.action(), new Arrival(after(from.action()), true));
    }
    List<String> onFailure =
        branches.test(action(from.action()).name()) ? keys.onFailure() : List.of();
    for (List<String> route : List.of(keys.onSuccess(), onFailure)) {
      int before = from.action();
      for (int listed : indexes(route)) {
        link.accept(before, new Arrival(listed, route.size() == 1));
        before = listed;
      }
      OptionalInt last = route.size() > 1 ? lastOfList(route) : OptionalInt.empty();
      if (last.isPresent()) {
        link.accept(before, new Arrival(after(last.getAsInt()), true));
      }
    }
    return next;
  }
}
