package dev.millrace.hop.workflows;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.foreign.Translation;
import dev.millrace.api.foreign.Untranslatable;
import dev.millrace.hop.action.ActionTranslator.NativeAction;
import dev.millrace.hop.transform.Settings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns hops into routes with the same outcome.
 *
 * <p>Hop follows the hops that fit a result in turn, and the result of the whole is that of the
 * action that ran last. A native failure counts until it is forgiven. So a {@code success} follows
 * a failure wherever Hop would forget it.
 */
final class Routing {
  /**
   * What an action's failure means where it has no hop to follow. One action can be reached in
   * several roles.
   */
  private enum Role {
    /** It fails the workflow. */
    LAST,
    /** It is forgotten, since another branch runs later. */
    EARLIER,
    /** It fails the workflow, once the other parallel branches have run. */
    BESIDE
  }

  /** One parallel branch, or the workflow itself. Each has its own copy of an action. */
  private static final class Lane {
    final @Nullable Lane outer;
    final @Nullable HopAction fork;

    /** Where it meets the other branches. */
    final @Nullable HopAction join;

    Lane(@Nullable Lane outer, @Nullable HopAction fork, @Nullable HopAction join) {
      this.outer = outer;
      this.fork = fork;
      this.join = join;
    }

    boolean endsAt(HopAction action) {
      return action.equals(join) || (outer != null && outer.endsAt(action));
    }

    boolean comesFrom(HopAction action) {
      return action.equals(fork) || (outer != null && outer.comesFrom(action));
    }
  }

  private record Visit(HopAction action, Role role, Lane lane) {}

  /** Lanes that share actions can multiply them. */
  private static final int MOST_ACTIONS = 20_000;

  private final HopWorkflow workflow;
  private final NativeWorkflow written = new NativeWorkflow();
  private final Map<Visit, String> names = new HashMap<>();
  private final Deque<Visit> due = new ArrayDeque<>();

  /** The actions after which an earlier failure may still count. */
  private final Set<HopAction> afterFailure = new HashSet<>();

  Routing(HopWorkflow workflow) {
    this.workflow = workflow;
    Deque<HopAction> reached = new ArrayDeque<>();
    workflow.actions.stream()
        .filter(HopAction::canFail)
        .forEach(action -> reached.addAll(action.next(false)));
    while (!reached.isEmpty()) {
      HopAction action = reached.remove();
      if (action.keepsErrors() && afterFailure.add(action)) {
        reached.addAll(action.next(true));
      }
    }
  }

  Translation translation() {
    layOut();
    return written.translation(workflow.description, workflow.effects.connections, workflow.site);
  }

  void layOut() {
    HopAction start = workflow.start;
    boolean plain = start.next(true).size() == 1 && !start.parallel;
    String first =
        nameOf(plain ? start.next(true).get(0) : start, Role.LAST, new Lane(null, null, null));
    workflow.site.staleness().ifPresent(stale -> guard(stale, first));
    while (!due.isEmpty()) {
      add(due.remove());
    }
  }

  private void guard(String stale, String first) {
    String refusal = written.reserve("Other parameters");
    written.add(
        written.reserve("Check the parameters"),
        workflow.start,
        new NativeAction("if", Settings.with("condition", "not (" + stale + ")")),
        List.of(first),
        List.of(refusal));
    written.add(
        refusal,
        workflow.start,
        new NativeAction("abort", Settings.with("message", workflow.site.staleMessage())),
        List.of(),
        List.of());
  }

  private String nameOf(HopAction action, Role role, Lane lane) {
    if (action.is("JOIN") && action.before.size() > 1) {
      throw unsupported(
          action, "a Join whose hops do not all come from branches of one parallel start");
    } else if (lane.comesFrom(action)) {
      throw unsupported(action, "a parallel branch that leads back to its start");
    } else if (names.size() > MOST_ACTIONS) {
      throw unsupported(action, "a workflow whose branches hold over " + MOST_ACTIONS + " actions");
    }
    boolean sameInAnyRole = !action.canFail() && action.next(true).isEmpty();
    return names.computeIfAbsent(
        new Visit(action, sameInAnyRole ? Role.LAST : role, lane),
        visit -> {
          due.add(visit);
          return written.reserve(action.name);
        });
  }

  private void add(Visit visit) {
    HopAction action = visit.action();
    List<NativeAction> steps =
        action.steps.isEmpty() ? List.of(NativeWorkflow.SUCCESS) : action.steps;
    List<String> own = new ArrayList<>(List.of(requireNonNull(names.get(visit))));
    steps.stream()
        .skip(1)
        .forEach(step -> own.add(written.reserve(own.get(0) + " (" + step.type() + ")")));
    own.forEach(written::place);
    List<String> onSuccess = route(visit, true);
    List<String> onFailure = action.canFail() ? failureRoute(visit) : List.of();
    int last = steps.size() - 1;
    Effects.Loop loop = action.loop;
    List<String> afterLast =
        loop == null ? onSuccess : List.of(own.get(own.size() - loop.length()));
    for (int i = 0; i <= last; i++) {
      written.add(
          own.get(i),
          action,
          steps.get(i),
          i < last ? List.of(own.get(i + 1)) : afterLast,
          loop != null && steps.get(i).equals(loop.condition()) ? onSuccess : onFailure);
    }
    written.describe(own.get(0), action.description);
    written.limit(own.get(own.size() - 1), action.timeoutMillis);
  }

  private List<String> failureRoute(Visit visit) {
    HopAction action = visit.action();
    if (action.joinsThatNeedIt().stream().noneMatch(visit.lane()::endsAt)) {
      return route(visit, false);
    }
    return action.next(false).isEmpty() ? List.of() : failing(action, route(visit, false));
  }

  private List<String> route(Visit visit, boolean succeeded) {
    HopAction action = visit.action();
    Role role = visit.role();
    List<HopAction> next = new ArrayList<>(action.next(succeeded));
    // A Join forgets a failure that a hop has brought to it.
    boolean joins = next.removeIf(visit.lane()::endsAt);
    if (next.isEmpty()) {
      return (succeeded ? joins && afterFailure.contains(action) : joins || role == Role.EARLIER)
          ? forgiving(action, NativeWorkflow.END)
          : succeeded || role == Role.BESIDE ? NativeWorkflow.END : List.of();
    }
    Role beside = role == Role.EARLIER ? role : Role.BESIDE;
    List<String> route = new ArrayList<>();
    if (action.parallel && next.size() > 1) {
      List<ParallelBranch> following = ParallelBranch.after(action, next);
      route.add(
          following.size() == 1
              ? nameOf(following.get(0), action, beside, visit.lane())
              : parallel(action, following, beside, visit.lane()));
    } else {
      for (int i = 0; i < next.size(); i++) {
        Role own = action.parallel ? beside : i + 1 < next.size() ? Role.EARLIER : role;
        route.add(nameOf(next.get(i), own, visit.lane()));
      }
    }
    if (!succeeded && action.parallel && role != Role.EARLIER) {
      // Parallel branches only add to the result of the action that started them.
      return failing(action, route);
    }
    boolean forks = action.parallel && next.size() > 1;
    boolean pending = !succeeded || afterFailure.contains(action);
    boolean forgotten =
        !next.stream().allMatch(HopAction::keepsErrors) || (!succeeded && role == Role.EARLIER);
    if (pending && !forgotten && !forks) {
      refuseHiddenFailure(action, next);
    }
    boolean forgivesItself = next.size() == 1 && next.get(0).is("SUCCESS", "DUMMY");
    return pending && forgotten && !forgivesItself ? forgiving(action, route) : route;
  }

  private String parallel(HopAction fork, List<ParallelBranch> following, Role role, Lane lane) {
    String name = written.reserve(fork.name + " (parallel)");
    written.place(name);
    List<String> branches = new ArrayList<>();
    following.forEach(each -> branches.add(nameOf(each, fork, role, new Lane(lane, fork, null))));
    written.addParallel(name, fork, branches, NativeWorkflow.END, NativeWorkflow.END);
    return name;
  }

  /** A Join becomes the parallel action of the branches that meet at it. */
  private String nameOf(ParallelBranch branch, HopAction fork, Role role, Lane lane) {
    HopAction join = branch.first();
    if (branch.parts().isEmpty()) {
      return lane.endsAt(join)
          ? forgiving(fork, NativeWorkflow.END).get(0)
          : nameOf(branch.first(), role, lane);
    }
    String name = written.reserve(join.name);
    written.place(name);
    List<String> branches = new ArrayList<>();
    for (ParallelBranch part : branch.parts()) {
      branches.add(nameOf(part, fork, role, new Lane(lane, fork, join)));
    }
    Visit visit = new Visit(join, role, lane);
    List<String> onFailure = failureRoute(visit);
    // An error in a branch counts in Hop's result, whatever follows the Join.
    boolean counts =
        role != Role.EARLIER
            && !join.next(false).isEmpty()
            && join.before.stream()
                .anyMatch(
                    each ->
                        each.canFail() && !each.isTest() && each.joinsThatNeedIt().contains(join));
    written.addParallel(
        name, join, branches, route(visit, true), counts ? failing(join, onFailure) : onFailure);
    written.describe(name, join.description);
    return name;
  }

  /** Returns a route, with a failure after it that none of its actions can forgive. */
  private List<String> failing(HopAction action, List<String> route) {
    String verdict = written.reserve(action.name + " (result)");
    written.add(
        verdict,
        action,
        new NativeAction("abort", Settings.with("message", action.name + " has failed")),
        List.of(),
        NativeWorkflow.END);
    List<String> all = new ArrayList<>(route);
    all.removeAll(NativeWorkflow.END);
    all.add(verdict);
    return all;
  }

  private static Untranslatable unsupported(HopAction action, String what) {
    return new Untranslatable(
        action.options.line(), action.name + ": " + what + " is not supported");
  }

  /** An earlier branch could forgive the failure that Hop's last one still counts. */
  private static void refuseHiddenFailure(HopAction action, List<HopAction> next) {
    if (!next.get(next.size() - 1).is("ABORT")
        && next.subList(0, next.size() - 1).stream().anyMatch(each -> !each.next(true).isEmpty())) {
      throw new Untranslatable(
          action.options.line(),
          action.name
              + ": several branches after a failure that each start by logging or waiting are not supported; put them in a row");
    }
  }

  private List<String> forgiving(HopAction action, List<String> route) {
    String name = written.reserve(action.name + " (handled)");
    written.add(name, action, NativeWorkflow.SUCCESS, route, List.of());
    return List.of(name);
  }
}
