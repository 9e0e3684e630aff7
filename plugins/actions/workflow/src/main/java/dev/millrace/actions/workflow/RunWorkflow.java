package dev.millrace.actions.workflow;

import dev.millrace.api.Refusal;
import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.Callee;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls a workflow, and hands on whatever that hands on. */
@ActionType("workflow")
@Doc(
    "Runs another workflow, and fails if that one does. Later actions get its latest rows, and the values that it sets with a `reach`.")
public final class RunWorkflow implements Action<RunWorkflow.Settings> {
  public record Settings(
      @Doc("The workflow file.") Location file,
      @Default("{}") @Doc("Values for its parameters.") Map<String, Argument> parameters,
      @Default("false") @Doc("Whether it also gets all of this file's parameters, declared or not.")
          boolean inherit,
      @Doc("An earlier action, or `latest`, whose rows are the `latest` when that workflow starts.")
          @Nullable String rows) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    Callee callee = planning.callee(settings.file());
    if (!callee.isWorkflow()) {
      throw new Refusal("type", callee.name() + " is a pipeline; run it with type: pipeline");
    }
    String giver = settings.rows();
    Call call =
        new Call(
            callee,
            Call.arguments(settings.parameters(), settings.inherit(), planning),
            giver == null ? null : planning.rows(giver));
    planning.willHandOn(planning.check(call));
    return ActionPlan.of(context -> context.handOn(context.call(call))).changingNothing();
  }
}
