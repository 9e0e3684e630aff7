package dev.millrace.hop.workflows.transforms;

import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declares the outputs; {@link ExecutorRuns} does the work. */
@TransformType("hop-executor")
@Ports(outputs = {"results", "runs"})
@Doc(
    "For Hop's executors: runs a pipeline or workflow for each group of neighbouring rows, and passes the rows on. Unlike in `for-each`, each run commits on its own, and its failure does not fail this pipeline. The output `runs` has a row for each run.")
public final class Executor implements Transform<Executor.Settings> {
  static final String MILLISECONDS = "run milliseconds";
  static final String FAILURE = "run failure";
  static final List<Field> RUN_FIELDS =
      List.of(new Field(MILLISECONDS, Type.INTEGER), new Field(FAILURE, Type.TEXT));

  public record Settings(
      @Doc("The file to run.") @Nullable Location file,
      @Doc("In place of `file`, the field that names it.") @Nullable String fileField,
      @Default("{}") @Doc("Variables that such a name may use, besides the parameters.")
          Map<String, String> variables,
      @Default("false")
          @Doc(
              "Whether such a file's parameters that have no default stay empty, rather than inherit.")
          boolean hide,
      @Default("{}") @Doc("Values for its parameters. It also inherits this pipeline's.")
          Map<String, Argument> parameters,
      @Default("{}")
          @Doc(
              "The parameters to fill from a group's last row, or for a workflow its first, as `{PARAMETER: field}`.")
          Map<String, String> fields,
      @Default("1") @Doc("The most rows in a group, or 0 for any number.") long size,
      @Doc("A field whose change starts a group.") @Nullable String by,
      @Default("{}")
          @Doc(
              "The fields of the output `results`, which are in turn those of the rows that a run hands on.")
          Map<String, Type> results,
      @Default("false") @Doc("Whether each row of `runs` starts with the first row of its group.")
          boolean runsWithRow) {
    public Settings {
      if ((file == null) == (fileField == null)) {
        throw new Refusal("give either file or file-field");
      }
    }
  }

  static List<Field> fields(Map<String, Type> types) {
    return types.entrySet().stream()
        .map(each -> new Field(each.getKey(), each.getValue()))
        .toList();
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Output results = planning.output("results");
    results.clear();
    fields(settings.results()).forEach(results::add);
    Output runs = planning.output("runs");
    if (!settings.runsWithRow()) {
      runs.clear();
    }
    RUN_FIELDS.forEach(runs::add);
    return Plan.of(new ExecutorRuns(settings, planning, results, runs)).withOwnTransactions();
  }
}
