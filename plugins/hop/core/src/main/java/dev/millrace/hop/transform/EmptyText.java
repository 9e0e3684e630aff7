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
  private EmptyText() {}

  static boolean mayReach(Step.Port port, String field) {
    Set<Step.Port> seen = new HashSet<>(Set.of(port));
    Deque<Step.Port> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      Step.Port next = open.remove();
      Step step = next.step();
      if (!givesNone(step, field)) {
        List<Step.Port> before =
            step.passes(next.output(), field) ? giversOf(step, field) : List.of();
        if (before.isEmpty()) {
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

  private static List<Step.Port> giversOf(Step step, String field) {
    return step.from.values().stream()
        .flatMap(List::stream)
        .filter(
            port ->
                port.step().fieldsOf(port.output()).stream()
                    .anyMatch(each -> each.name().equals(field)))
        .toList();
  }
}
