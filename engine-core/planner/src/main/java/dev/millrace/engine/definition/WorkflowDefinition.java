package dev.millrace.engine.definition;

import dev.millrace.api.Refusal;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.settings.Binder;
import dev.millrace.engine.settings.Invalid;
import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.yaml.Node;
import dev.millrace.engine.yaml.Problems;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A workflow as its file states it.
 *
 * @param actions those whose keys could be read, in the file's order
 * @param connections what stands under that key
 * @param handlers what its own {@code on-failure} names
 * @param branches for each action in a parallel branch, the first action of that branch
 * @param branch the first action of the branch that this stands for, or null for the whole
 */
public record WorkflowDefinition(
    Document document,
    Parameters parameters,
    @Nullable Node connections,
    Environment environment,
    List<ActionDefinition> actions,
    List<String> handlers,
    Map<String, String> branches,
    @Nullable String branch) {
  /** Returns the branch that starts at an action, as a workflow of its own. */
  public WorkflowDefinition branchAt(String first) {
    return new WorkflowDefinition(
        document, parameters, connections, environment, actions, List.of(), branches, first);
  }

  /** Returns whether it runs an action itself, and not through a parallel one. */
  public boolean runs(String action) {
    return Objects.equals(branch, branches.get(action));
  }

  /** Returns the connections for an action, whose binder has the values as they are by then. */
  public Connections connections(Binder binder) {
    return new Connections(connections, binder, environment);
  }

  /** Returns the action with which a run starts, or the number of actions if there is none. */
  public int first() {
    return branch == null
        ? inOrderFrom(0)
        : actions.stream().map(ActionDefinition::name).toList().indexOf(branch);
  }

  /** Returns the action after one in the file's order, or the number of actions at its end. */
  public int after(int action) {
    return isInOrder(action) ? inOrderFrom(action + 1) : actions.size();
  }

  /**
   * Returns what may follow an action, under the key that names it. The next in the file's order is
   * under the empty key.
   */
  public Map<String, List<String>> routes(int action) {
    ActionKeys keys = actions.get(action).keys();
    Map<String, List<String>> routes = new LinkedHashMap<>();
    if (keys.onSuccess().isEmpty() && after(action) < actions.size()) {
      routes.put("", List.of(actions.get(after(action)).name()));
    }
    routes.put(ActionKeys.PARALLEL, keys.parallel());
    routes.put("on-success", keys.onSuccess());
    routes.put("on-failure", keys.onFailure());
    return routes;
  }

  private boolean isInOrder(int action) {
    String name = actions.get(action).name();
    return !handlers.contains(name) && !branches.containsKey(name);
  }

  private int inOrderFrom(int start) {
    int action = start;
    while (action < actions.size() && !isInOrder(action)) {
      action++;
    }
    return action;
  }

  /** Returns as much of a workflow as can be read, and adds what is wrong to the problems. */
  public static WorkflowDefinition read(
      Document document, Map<String, Argument> given, Environment environment, Problems problems) {
    Binder binder = environment.binder(document, problems);
    Parameters parameters = binder.parameters();
    try {
      WorkflowKeys keys = binder.keys(document.root(), WorkflowKeys.class);
      parameters.declare(DefinitionReader.declared(document, binder), given);
      Map<String, Node.Entry> entries = binder.mapping(keys.actions(), "actions").entries();
      if (entries.isEmpty()) {
        throw binder.report(keys.actions(), "the workflow has no actions");
      }
      List<ActionDefinition> actions = new ArrayList<>();
      entries.forEach(
          (name, entry) ->
              action(entry, entries.keySet(), binder.about(name)).ifPresent(actions::add));
      Node.Mapping root = binder.mapping(document.root(), "a workflow");
      checkRoute("on-failure", keys.onFailure(), root, entries.keySet(), binder);
      if (keys.onFailure().containsAll(entries.keySet())) {
        binder.report(
            root.placeOf("on-failure"), "on-failure names every action, so none is left to run");
      }
      // This also reports their mistakes, even if no action uses one.
      new Connections(keys.connections(), binder, environment).noteSecrets();
      Map<String, String> branches = Map.of();
      for (ActionDefinition action : actions) {
        if (!action.keys().parallel().isEmpty()) {
          branches = BranchMembers.of(actions, keys.onFailure(), binder);
          break;
        }
      }
      return new WorkflowDefinition(
          document,
          parameters,
          keys.connections(),
          environment,
          actions,
          keys.onFailure(),
          branches,
          null);
    } catch (Invalid reported) {
      return new WorkflowDefinition(
          document, parameters, null, environment, List.of(), List.of(), Map.of(), null);
    }
  }

  private static Optional<ActionDefinition> action(
      Node.Entry entry, Set<String> names, Binder binder) {
    try {
      String name = entry.key().text();
      Node.Mapping source = binder.mapping(entry, "an action");
      if (name.isBlank() || name.equals(ActionKeys.END)) {
        binder.report(source, "an action needs a name, and one other than end");
      }
      boolean isParallel = source.get(ActionKeys.PARALLEL) != null;
      ActionKeys keys =
          binder.keys(isParallel ? withType(source, binder) : source, ActionKeys.class);
      if (isParallel && (keys.parallel().isEmpty() || keys.parallel().contains(ActionKeys.END))) {
        throw binder.report(
            source, "parallel takes the first action of each branch, such as [orders, customers]");
      }
      checkRoute(ActionKeys.PARALLEL, keys.parallel(), source, names, binder);
      checkRoute("on-success", keys.onSuccess(), source, names, binder);
      checkRoute("on-failure", keys.onFailure(), source, names, binder);
      return Optional.of(new ActionDefinition(name, keys, source));
    } catch (Invalid reported) {
      return Optional.empty();
    }
  }

  private static Node.Mapping withType(Node.Mapping source, Binder binder) throws Invalid {
    if (source.get("type") != null || source.get("with") != null) {
      throw binder.report(
          source, "an action with parallel has no type or with; make those an action of their own");
    }
    Map<String, Node.Entry> entries = new LinkedHashMap<>(source.entries());
    entries.put(
        "type",
        new Node.Entry(
            new Node.Scalar("type", Node.Kind.TEXT, source.place()),
            new Node.Scalar(ActionKeys.PARALLEL, Node.Kind.TEXT, source.place())));
    return new Node.Mapping(entries, source.place());
  }

  private static void checkRoute(
      String key, List<String> route, Node.Mapping source, Set<String> names, Binder binder) {
    Node written = source.get(key);
    if (written == null) {
      return;
    }
    if (written.asList().isEmpty()) {
      binder.report(written, key + " is an empty list; to run nothing more, write end");
    }
    for (int i = 0; i < route.size(); i++) {
      String next = route.get(i);
      if (!next.equals(ActionKeys.END) && !names.contains(next)) {
        String advice = Refusal.suggest(next, names);
        binder.report(
            new Refusal(next, key + " names no action: \"" + next + "\"; " + advice), written);
      } else if (next.equals(ActionKeys.END) && i < route.size() - 1) {
        binder.report(written, "in " + key + ", nothing can follow end");
      }
    }
  }
}
