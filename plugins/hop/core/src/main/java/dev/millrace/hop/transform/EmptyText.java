package dev.millrace.hop.transform;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Traces a field back, to spare keys the work of taking empty text for null where there is none.
 */
final class EmptyText {
  private static final Set<String> CARRYING =
      Set.of(
          "abort",
          "append",
          "calculate",
          "delay",
          "diff",
          "dummy",
          "filter",
          "group",
          "join",
          "limit",
          "log",
          "lookup",
          "select",
          "sequence",
          "sort",
          "sorted-merge",
          "switch",
          "unique",
          "window");

  private EmptyText() {}

  static boolean mayReach(Step.Port port, String field) {
    Set<Step> seen = new HashSet<>(Set.of(port.step()));
    Deque<Step> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      Step step = open.remove();
      if (!givesNone(step, field)) {
        List<Step> before = CARRYING.contains(step.type) ? giversOf(step, field) : List.of();
        if (before.isEmpty() || sets(step, field)) {
          return true;
        }
        before.stream().filter(seen::add).forEach(open::add);
      }
    }
    return false;
  }

  private static boolean givesNone(Step step, String field) {
    if (step.type.equals("hop-values") && step.with.get("fields") instanceof Map<?, ?> read) {
      // A file's empty value is null, but what is trimmed or replaced may be empty afterwards.
      return read.containsKey(field)
          && !step.with.containsKey("keep-empty")
          && !(read.get(field) instanceof Map<?, ?> how
              && (how.containsKey("trim") || how.containsKey("null-if")));
    }
    return (step.type.equals("grid")
        && step.with.get("rows") instanceof List<?> rows
        && rows.stream()
            .allMatch(
                row -> row instanceof List<?> values && values.stream().noneMatch(""::equals)));
  }

  private static List<Step> giversOf(Step step, String field) {
    return step.from.values().stream()
        .flatMap(List::stream)
        .filter(
            port ->
                port.step().fieldsOf(port.output()).stream()
                    .anyMatch(each -> each.name().equals(field)))
        .map(Step.Port::step)
        .toList();
  }

  private static boolean sets(Step step, String field) {
    Object made = step.with.get(step.type.equals("group") ? "aggregates" : "fields");
    return made instanceof List<?> items
        ? items.stream()
            .anyMatch(item -> item instanceof Map<?, ?> map && field.equals(map.get("as")))
        : made instanceof Map<?, ?> named && named.containsKey(field);
  }
}
