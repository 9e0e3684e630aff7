package dev.millrace.hop.workflows.actions;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.data.Batch;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.workflows.calls.ResultFields;
import java.nio.file.Path;
import java.util.Map;

/** Sets a parameter from the first of the latest rows. */
@ActionType("hop-field")
@Doc(
    "For Hop's Simple evaluation: sets a parameter to a field of the first of the `latest` rows, written as Hop writes it.")
public final class FirstRow implements Action<FirstRow.Settings> {
  public record Settings(
      @Doc("The field, in any case.") String field, @Doc("The parameter.") String parameter) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    planning.willHandOn(new Handover(Map.of(settings.parameter(), Argument.UNKNOWN), null));
    RowSet rows = planning.rows("latest");
    Path folder = planning.folder();
    return ActionPlan.of(
            context -> {
              Batch first = rows.read().next();
              ResultFields fields = new ResultFields(rows.fields());
              if (first == null) {
                throw new Failure("no earlier action has handed on a row");
              }
              context.handOn(
                  new Handover(
                      Map.of(
                          settings.parameter(),
                          new Argument(fields.text(settings.field(), first, 0), folder)),
                      null));
            })
        .changingNothing();
  }
}
