package dev.millrace.engine.definition;

import dev.millrace.engine.settings.Binder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the actions of each parallel branch: its first, and all that their routes lead to. Branches
 * must form a tree, or an action could run beside itself.
 */
final class BranchMembers {
  private final Map<String, ActionDefinition> actions = new LinkedHashMap<>();
  private final Map<String, String> branches = new HashMap<>();

  /** For the first action of each branch, the action that starts it. */
  private final Map<String, String> starters = new HashMap<>();

  private final Binder binder;
  private boolean refused;

  private BranchMembers(List<ActionDefinition> all, Binder binder) {
    this.binder = binder;
    all.forEach(action -> actions.put(action.name(), action));
  }

  /** Returns {@link WorkflowDefinition#branches}, or none if it has reported a mistake in them. */
  static Map<String, String> of(List<ActionDefinition> all, List<String> handlers, Binder binder) {
    BranchMembers members = new BranchMembers(all, binder);
    all.forEach(members::start);
    all.stream()
        .filter(action -> members.starters.containsKey(action.name()))
        .forEach(members::follow);
    for (ActionDefinition action : all) {
      if (!members.refused) {
        members.check(action, handlers);
      }
    }
    return members.refused ? Map.of() : members.branches;
  }

  private void start(ActionDefinition action) {
    for (String first : action.keys().parallel()) {
      if (starters.put(first, action.name()) != null) {
        refuse(action, "\"" + first + "\" starts two branches; give each an action of its own");
      } else if (actions.containsKey(first)) {
        branches.put(first, first);
      }
    }
  }

  private void follow(ActionDefinition action) {
    String branch = branches.get(action.name());
    for (String next : routesOf(action)) {
      ActionDefinition reached = actions.get(next);
      if (reached != null && branch != null && branches.putIfAbsent(next, branch) == null) {
        follow(reached);
      }
    }
  }

  private void check(ActionDefinition action, List<String> handlers) {
    String name = action.name();
    String branch = branches.get(name);
    for (String next : routesOf(action)) {
      String other = branches.get(next);
      if (other != null && !other.equals(branch)) {
        refuse(
            action,
            "\"%s\" is in the branch that starts at \"%s\", and no route can lead there from outside it. What follows all the branches, or the failure of any, goes after \"%s\""
                .formatted(next, other, starters.get(other)));
      }
    }
    if (branch != null && handlers.contains(name)) {
      refuse(action, "it is in a branch, so the workflow's own on-failure cannot name it");
    }
    String above = branch;
    for (int depth = 0; above != null && depth < actions.size(); depth++) {
      String starter = starters.get(above);
      if (name.equals(starter)) {
        refuse(action, "one of its branches leads back to it; loop from its own on-success");
        return;
      }
      above = starter == null ? null : branches.get(starter);
    }
  }

  private static List<String> routesOf(ActionDefinition action) {
    return Stream.concat(action.keys().onSuccess().stream(), action.keys().onFailure().stream())
        .toList();
  }

  private void refuse(ActionDefinition action, String message) {
    refused = true;
    binder.about(action.name()).report(action.source(), message);
  }
}
