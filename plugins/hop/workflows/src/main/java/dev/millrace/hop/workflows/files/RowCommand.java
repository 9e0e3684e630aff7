package dev.millrace.hop.workflows.files;

import dev.millrace.actions.command.CommandAction;
import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Runs a command with the latest rows. */
@ActionType("hop-command")
@Doc("For Hop's Shell, where it uses the result rows: runs `command` with the `latest` rows.")
public final class RowCommand implements Action<RowCommand.Settings> {
  public record Settings(
      @Doc("The settings of `command`.") CommandAction.Settings command,
      @Default("false") @Doc("Whether it runs once for each row, until one fails.") boolean eachRow,
      @Default("false") @Doc("Whether the values of that row, or of all rows, are its arguments.")
          boolean argumentsFromRows) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    Function<List<Argument>, ActionPlan> command =
        CommandAction.planned(settings.command(), planning);
    RowValues rows = new RowValues(planning);
    return ActionPlan.of(
        context -> {
          List<List<String>> all = rows.read(0);
          for (List<String> values :
              settings.eachRow() ? all : List.of(all.stream().flatMap(List::stream).toList())) {
            List<Argument> arguments =
                settings.argumentsFromRows()
                    ? values.stream().map(value -> new Argument(value, Path.of(""))).toList()
                    : settings.command().arguments();
            Optional<String> unused = command.apply(arguments).work().objection(context);
          }
        });
  }
}
