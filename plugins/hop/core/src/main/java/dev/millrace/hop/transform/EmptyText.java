package dev.millrace.hop.transform;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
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
      if (!step.neverEmpty.contains(field)) {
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
