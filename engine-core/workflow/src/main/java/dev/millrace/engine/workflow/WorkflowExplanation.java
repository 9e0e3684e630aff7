package dev.millrace.engine.workflow;

import dev.millrace.engine.definition.ActionDefinition;
import dev.millrace.engine.definition.ActionKeys;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A workflow in words. */
public final class WorkflowExplanation {
  private WorkflowExplanation() {}

  /** Returns the actions and their routes, as {@code explain} prints them. */
  public static String of(CheckedWorkflow workflow) {
    StringBuilder text = new StringBuilder();
    List<ActionDefinition> actions = workflow.definition.actions();
    for (int i = 0; i < actions.size(); i++) {
      ActionKeys keys = actions.get(i).keys();
      int next = workflow.routes.after(i);
      String following = next < actions.size() ? actions.get(next).name() : ActionKeys.END;
      text.append(actions.get(i).name() + ": " + keys.type() + "\n");
      if (!keys.parallel().isEmpty()) {
        text.append("  at once: " + String.join(", ", keys.parallel()) + "\n");
      }
      String branch = workflow.definition.branches().get(actions.get(i).name());
      if (branch != null) {
        text.append("  in the branch: " + branch + "\n");
      }
      if (keys.timeout() != null) {
        text.append("  timeout: " + seconds(keys.timeout()) + "\n");
      }
      if (keys.retries() > 0) {
        text.append(
            "  retries: " + keys.retries() + ", " + seconds(keys.retryPause()) + " apart\n");
      }
      text.append("  on success: " + route(keys.onSuccess(), following) + "\n");
      String unhandled = branch == null ? "the workflow fails" : "the branch fails";
      text.append("  on failure: " + route(keys.onFailure(), unhandled) + "\n\n");
    }
    if (workflow.hasHandlers()) {
      text.append("If the workflow fails: " + route(workflow.definition.handlers(), "") + "\n");
    }
    return text + "Each action commits on its own.\n";
  }

  /** Returns a line for each thing that is allowed, but may not be what the user meant. */
  public static List<String> notices(CheckedWorkflow workflow) {
    List<String> notices = new ArrayList<>(workflow.definition.document().notices());
    for (ActionDefinition action : workflow.routes.unreachable()) {
      notices.add("No action leads to " + action.name() + ", so it runs only with --from.");
    }
    List<ActionDefinition> actions = workflow.definition.actions();
    int last = actions.size() - 1;
    if (last > 0
        && workflow.routes.after(last - 1) == last
        && actions.get(last - 1).keys().onSuccess().isEmpty()
        && actions.get(last - 1).keys().onFailure().equals(List.of(actions.get(last).name()))) {
      notices.add(
          "%s also runs when %s succeeds; if it should not, add \"on-success: end\" there."
              .formatted(actions.get(last).name(), actions.get(last - 1).name()));
    }
    for (int handler : workflow.routes.handlers()) {
      addSequels(workflow, handler, notices);
    }
    return notices;
  }

  /** What stands below a handler, and follows it, may be meant for failures alone. */
  private static void addSequels(CheckedWorkflow workflow, int handler, List<String> notices) {
    Routes routes = workflow.routes;
    ActionDefinition action = routes.action(handler);
    for (int sequel : routes.indexes(action.keys().onSuccess())) {
      String name = routes.action(sequel).name();
      if (sequel > handler && !routes.ofHandlers().contains(name)) {
        notices.add(
            "%s follows %s, and also runs when nothing fails; if it should not, end the file's order before it with \"on-success: end\"."
                .formatted(name, action.name()));
      }
    }
  }

  private static String route(List<String> names, String otherwise) {
    return names.isEmpty() ? otherwise : String.join(", then ", names);
  }

  private static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toNanos(), 9).stripTrailingZeros().toPlainString() + " s";
  }
}
