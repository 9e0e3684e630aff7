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
record ParallelBranch(HopAction first, List<ParallelBranch> parts) {
  /** Returns the branches after a fork, which no Join brings together any further. */
  static List<ParallelBranch> after(HopAction fork, List<HopAction> firsts) {
    List<ParallelBranch> branches = new ArrayList<>();
    firsts.forEach(first -> branches.add(new ParallelBranch(first, List.of())));
    for (var met = meeting(fork, branches); met.isPresent(); met = meeting(fork, branches)) {
      branches.set(branches.indexOf(met.get().parts.get(0)), met.get());
      branches.removeAll(met.get().parts);
    }
    return branches;
  }

  /** Returns the actions of one branch, up to the Joins that wait for others. */
  static Set<HopAction> alone(HopAction fork, HopAction first) {
    return new ParallelBranch(first, List.of()).reach(fork);
  }

  private static Optional<ParallelBranch> meeting(HopAction fork, List<ParallelBranch> branches) {
    for (ParallelBranch branch : branches) {
      for (HopAction join : branch.joinsAhead(fork)) {
        ParallelBranch met =
            new ParallelBranch(
                join,
                branches.stream().filter(each -> each.joinsAhead(fork).contains(join)).toList());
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
    return parts.isEmpty() ? Stream.of(first) : parts.stream().flatMap(ParallelBranch::firsts);
  }
}
