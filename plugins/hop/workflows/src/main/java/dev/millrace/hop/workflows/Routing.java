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

  private record Visit(HopAction action, Role role) {}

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
    HopAction start = workflow.start;
    boolean plain = start.next(true).size() == 1 && !start.parallel;
    String first = nameOf(plain ? start.next(true).get(0) : start, Role.LAST);
    workflow.site.staleness().ifPresent(stale -> guard(stale, first));
    while (!due.isEmpty()) {
      add(due.remove());
    }
    return written.translation(workflow.description, workflow.site);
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

  private String nameOf(HopAction action, Role role) {
    boolean sameInAnyRole = !action.canFail() && action.next(true).isEmpty();
    return names.computeIfAbsent(
        new Visit(action, sameInAnyRole ? Role.LAST : role),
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
    List<String> onFailure = action.canFail() ? route(visit, false) : List.of();
    for (int i = 0; i < steps.size(); i++) {
      written.add(
          own.get(i),
          action,
          steps.get(i),
          i + 1 < steps.size() ? List.of(own.get(i + 1)) : onSuccess,
          onFailure);
    }
    written.describe(own.get(0), action.description);
    written.limit(own.get(own.size() - 1), action.timeoutMillis);
  }

  private List<String> route(Visit visit, boolean succeeded) {
    HopAction action = visit.action();
    Role role = visit.role();
    List<HopAction> next = action.next(succeeded);
    if (next.isEmpty()) {
      return succeeded || role == Role.BESIDE
          ? NativeWorkflow.END
          : role == Role.EARLIER ? forgiving(action, NativeWorkflow.END) : List.of();
    }
    if (action.parallel && next.size() > 1) {
      workflow
          .site
          .notices()
          .add("The actions after " + action.name + " run in turn, not in parallel.");
    }
    List<String> route = new ArrayList<>();
    for (int i = 0; i < next.size(); i++) {
      Role own =
          action.parallel && role != Role.EARLIER
              ? Role.BESIDE
              : i + 1 < next.size() ? Role.EARLIER : role;
      route.add(nameOf(next.get(i), own));
    }
    if (!succeeded && action.parallel && role != Role.EARLIER) {
      // Parallel branches only add to the result of the action that started them.
      String verdict = written.reserve(action.name + " (result)");
      written.add(
          verdict,
          action,
          new NativeAction("abort", Settings.with("message", action.name + " has failed")),
          List.of(),
          NativeWorkflow.END);
      route.add(verdict);
      return route;
    }
    boolean pending = !succeeded || afterFailure.contains(action);
    boolean forgotten =
        !next.stream().allMatch(HopAction::keepsErrors) || (!succeeded && role == Role.EARLIER);
    if (pending && !forgotten) {
      refuseHiddenFailure(action, next);
    }
    boolean forgivesItself = next.size() == 1 && next.get(0).is("SUCCESS", "DUMMY");
    return pending && forgotten && !forgivesItself ? forgiving(action, route) : route;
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
