package dev.millrace.hop.workflows;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What follows a fork: one of its branches, or several that meet at a Join, with all that follows.
 *
 * @param first the branch's first action, or the Join
 * @param parts those that meet there
 */
record Strand(HopAction first, List<Strand> parts) {
  /** Returns the strands after a fork, which no Join brings together any further. */
  static List<Strand> after(HopAction fork, List<HopAction> branches) {
    List<Strand> strands = new ArrayList<>();
    branches.forEach(first -> strands.add(new Strand(first, List.of())));
    for (var met = meeting(fork, strands); met.isPresent(); met = meeting(fork, strands)) {
      strands.set(strands.indexOf(met.get().parts.get(0)), met.get());
      strands.removeAll(met.get().parts);
    }
    return strands;
  }

  /** Returns the actions of one branch, up to the Joins that wait for others. */
  static Set<HopAction> alone(HopAction fork, HopAction first) {
    return new Strand(first, List.of()).reach(fork);
  }

  private static Optional<Strand> meeting(HopAction fork, List<Strand> strands) {
    for (Strand strand : strands) {
      for (HopAction join : strand.joinsAhead(fork)) {
        Strand met =
            new Strand(
                join,
                strands.stream().filter(each -> each.joinsAhead(fork).contains(join)).toList());
        if (met.parts.size() > 1 && met.hasAllBefore(join, fork, met.reach(fork))) {
          return Optional.of(met);
        }
      }
    }
    return Optional.empty();
  }

  /** Returns the Joins that it comes to, and that also wait for others. */
  private Set<HopAction> joinsAhead(HopAction fork) {
    Set<HopAction> reach = reach(fork);
    Set<HopAction> joins = new LinkedHashSet<>(reach);
    joins.removeIf(action -> !action.is("JOIN") || hasAllBefore(action, fork, reach));
    return joins;
  }

  /** Returns its actions, up to the Joins that wait for others. */
  private Set<HopAction> reach(HopAction fork) {
    Set<HopAction> reached = new LinkedHashSet<>();
    Deque<HopAction> due = new ArrayDeque<>(firsts().toList());
    while (!due.isEmpty()) {
      HopAction action = due.remove();
      if (!action.equals(fork) && reached.add(action)) {
        for (HopAction from : reached) {
          if (from.is("JOIN") ? hasAllBefore(from, fork, reached) : from.equals(action)) {
            due.addAll(from.following());
          }
        }
      }
    }
    return reached;
  }

  private boolean hasAllBefore(HopAction join, HopAction fork, Set<HopAction> reached) {
    return join.before.stream()
        .allMatch(
            each -> each.equals(fork) ? firsts().anyMatch(join::equals) : reached.contains(each));
  }

  private Stream<HopAction> firsts() {
    return parts.isEmpty() ? Stream.of(first) : parts.stream().flatMap(Strand::firsts);
  }
}
