package dev.millrace.hop.workflows;

import dev.millrace.api.foreign.Translation;
import dev.millrace.hop.action.ActionTranslator.NativeAction;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects native actions, and writes them as the keys of a workflow file. */
final class NativeWorkflow {
  static final List<String> END = List.of("end");
  static final NativeAction SUCCESS = new NativeAction("success", Map.of());

  private final Set<String> taken = new HashSet<>(List.of("end", "latest"));
  private final Map<String, Map<String, Object>> actions = new LinkedHashMap<>();
  private final Map<String, Integer> lines = new HashMap<>();

  /** Those in a list of several, which do not go on in the file's order by themselves. */
  private final Set<String> listed = new HashSet<>();

  /** Their actions are outside the file's order, so every route is then written out. */
  private boolean hasBranches;

  /** Returns a name that is like the wanted one, and free. */
  String reserve(String wanted) {
    String base = wanted.isBlank() ? "unnamed" : wanted;
    String name = base;
    for (int number = 2; !taken.add(name); number++) {
      name = base + " " + number;
    }
    return name;
  }

  /** Gives an action the next place in the file, unless it has one, and returns its keys. */
  Map<String, Object> place(String name) {
    return actions.computeIfAbsent(name, absent -> new LinkedHashMap<>());
  }

  void add(
      String name,
      HopAction owner,
      NativeAction action,
      List<String> onSuccess,
      List<String> onFailure) {
    lines.put(name, owner.options.line());
    place(name)
        .putAll(
            Settings.with(
                "type", action.type(),
                "with", action.with().isEmpty() ? null : Live.written(action.with()),
                "on-success", route(onSuccess),
                "on-failure", route(onFailure)));
  }

  void addParallel(
      String name,
      HopAction owner,
      List<String> branches,
      List<String> onSuccess,
      List<String> onFailure) {
    hasBranches = true;
    lines.put(name, owner.options.line());
    place(name)
        .putAll(
            Settings.with(
                "parallel", Live.written(branches),
                "on-success", route(onSuccess),
                "on-failure", route(onFailure)));
  }

  private @Nullable Object route(List<String> names) {
    if (names.size() > 1) {
      listed.addAll(names);
      return Live.written(names);
    }
    return names.isEmpty() ? null : Live.written(names.get(0));
  }

  void describe(String name, String description) {
    if (!description.isEmpty()) {
      place(name).put("description", description);
    }
  }

  void limit(String name, long millis) {
    if (millis > 0) {
      place(name).put("timeout", millis + "ms");
    }
  }

  Translation translation(String description, Map<String, ?> connections, Site site) {
    List<String> order = new ArrayList<>(actions.keySet());
    order.addAll(END);
    for (int i = 0; i + 1 < order.size(); i++) {
      Map<String, Object> keys = place(order.get(i));
      if (listed.contains(order.get(i))) {
        keys.putIfAbsent("on-success", END.get(0));
      } else if (!hasBranches) {
        keys.remove("on-success", order.get(i + 1));
      }
    }
    return site.translation(
        Settings.with(
            "description",
            description.isEmpty() ? null : description,
            "connections",
            connections.isEmpty() ? null : Live.written(connections),
            "actions",
            actions),
        lines);
  }
}
