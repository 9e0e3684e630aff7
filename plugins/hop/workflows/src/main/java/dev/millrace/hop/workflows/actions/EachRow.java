package dev.millrace.hop.workflows.actions;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.CallFailure;
import dev.millrace.api.call.Callee;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Batch;
import dev.millrace.api.file.Location;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.workflows.calls.ResultFields;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Runs a file for each of the latest rows, and lets all that it hands on out. */
@ActionType("hop-for-each")
@Doc(
    "For Hop's Execute for every result row: like `for-each` over the `latest` rows, but values are written as Hop writes them, a null is empty text, and later actions get what the runs hand on.")
public final class EachRow implements Action<EachRow.Settings> {
  public record Settings(
      @Doc("The pipeline or workflow.") Location file,
      @Default("{}") @Doc("Values for its parameters. It also inherits the workflow's.")
          Map<String, Argument> parameters,
      @Default("{}") @Doc("The parameters to fill from fields, as `{PARAMETER: field}`.")
          Map<String, String> fields) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    Callee callee = planning.callee(settings.file());
    Map<String, Argument> shared = Call.arguments(settings.parameters(), true, planning);
    RowSet rows = planning.rows("latest");
    Path folder = planning.folder();
    Map<String, Argument> outline = new HashMap<>(shared);
    settings.fields().keySet().forEach(name -> outline.put(name, Argument.UNKNOWN.asInherited()));
    planning.willHandOn(planning.check(new Call(callee, outline, rows)));
    return ActionPlan.of(
        context -> {
          ResultFields fields = new ResultFields(rows.fields());
          RowSet.Reader reader = rows.read();
          long number = 0;
          for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
            for (int row = 0; row < batch.size(); row++) {
              Batch one = batch.copyRange(row, row + 1);
              Map<String, Argument> arguments = new HashMap<>(shared);
              settings
                  .fields()
                  .forEach(
                      (name, field) ->
                          arguments.put(
                              name,
                              new Argument(fields.text(field, one, 0), folder).asInherited()));
              RowSet offered = RowSet.lent(rows::fields, () -> RowSet.Reader.of(one), true);
              run(new Call(callee, arguments, offered), ++number, context);
            }
          }
        });
  }

  private static void run(Call call, long number, ActionContext context) {
    try {
      context.handOn(context.call(call));
    } catch (CallFailure e) {
      throw new Failure("row " + number + ": " + e.getMessage(), e);
    }
  }
}
