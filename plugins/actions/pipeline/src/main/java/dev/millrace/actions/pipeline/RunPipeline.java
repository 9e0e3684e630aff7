package dev.millrace.actions.pipeline;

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
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls a pipeline, and hands on whatever that hands on. */
@ActionType("pipeline")
@Doc(
    "Runs a pipeline, which commits on its own. Later actions get the parameters that it sets, and can take the rows of its `rows-output`.")
public final class RunPipeline implements Action<RunPipeline.Settings> {
  public record Settings(
      @Doc("The pipeline file.") Location file,
      @Default("{}") @Doc("Values for its parameters.") Map<String, Argument> parameters,
      @Default("false") @Doc("Whether it also gets all of this file's parameters, declared or not.")
          boolean inherit,
      @Doc("An earlier action, whose rows the pipeline's `rows-input` gets, or `latest`.")
          @Nullable String rows,
      @Doc("What runs it: `local` or [`spark`](spark.md). Without it, `--engine` decides.")
          @Nullable Engine engine) {}

  /** What can run a pipeline. */
  public enum Engine {
    LOCAL,
    SPARK
  }

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    Callee callee = planning.callee(settings.file());
    if (callee.isWorkflow()) {
      throw new Refusal("type", callee.name() + " is a workflow; run it with type: workflow");
    }
    String giver = settings.rows();
    Engine engine = settings.engine();
    Call call =
        new Call(
            callee,
            Call.arguments(settings.parameters(), settings.inherit(), planning),
            giver == null ? null : planning.rows(giver),
            engine == null ? null : engine.name().toLowerCase(Locale.ROOT));
    planning.willHandOn(planning.check(call));
    return ActionPlan.of(context -> context.handOn(context.call(call))).changingNothing();
  }
}
