package dev.millrace.hop.workflows.actions;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.workflows.calls.Callees;
import dev.millrace.hop.workflows.calls.ResultFields;
import dev.millrace.libraries.calls.Repetition;
import java.nio.file.Path;
import java.util.LinkedHashMap;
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
    Repetition repetition =
        Callees.repetition(settings.file(), settings.parameters(), settings.fields(), planning);
    RowSet rows = planning.rows("latest");
    Path folder = planning.folder();
    planning.willHandOn(planning.check(repetition.outline(Argument.UNKNOWN.asInherited(), rows)));
    return ActionPlan.of(
        context -> {
          // Where there are no rows, Hop looks for no field.
          if (rows.read().next() == null) {
            return;
          }
          ResultFields fields = new ResultFields(rows.fields());
          Map<String, String> matched = new LinkedHashMap<>(settings.fields());
          matched.replaceAll((parameter, field) -> fields.field(field).name());
          fields
              .calls(repetition, matched, folder)
              .forEach(
                  rows,
                  (number, call) -> context.handOn(context.call(call)),
                  failure -> {
                    throw failure;
                  });
        });
  }
}
