package dev.millrace.transforms.switching;

import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.run.BatchFunction;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.Doc;
import dev.millrace.libraries.expressions.Evaluation;
import dev.millrace.libraries.expressions.Expression;
import dev.millrace.libraries.expressions.ExpressionCompiler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Tests each condition only on the rows that no earlier one took. */
@TransformType("switch")
@Doc(
    "Sends each row to the first named output whose condition it meets, and the rest to the main"
        + " output. A row for which a condition fails goes to `errors`.")
@Ports(outputsFrom = "cases")
public final class Switch implements Transform<Switch.Settings> {
  public record Settings(
      @Doc(
              "A condition for each output, in the order in which they are tried, such as `{large:"
                  + " total > 1000}`; see [expressions](expressions.md). Others read an output as"
                  + " `from: TRANSFORM.large`. If none does, its rows are dropped.")
          Map<String, Code> cases) {
    public Settings {
      if (cases.isEmpty()) {
        throw new Refusal("cases", "cases is empty; give at least one output and its condition");
      }
    }
  }

  private record Branch(Expression condition, Output output) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    ExpressionCompiler compiler = new ExpressionCompiler(planning, planning.input().fields());
    List<Branch> branches = new ArrayList<>();
    for (Map.Entry<String, Code> entry : settings.cases().entrySet()) {
      String name = entry.getKey();
      if (name.isEmpty() || name.equals("main") || name.equals("errors") || name.contains(".")) {
        throw new Refusal(
            name,
            "a case cannot be called %s; choose a name other than main and errors, with no point"
                .formatted(Failure.quote(name)));
      }
      Expression condition = compiler.condition(entry.getValue());
      branches.add(
          new Branch(condition.labelled("case " + Failure.quote(name)), planning.output(name)));
    }
    LineageNotes.of(planning).decidesRows(planning.input(), compiler.usedFields());
    Output main = planning.output();
    return Plan.eachBatch(context -> new Copy(branches, main, context))
        .keepingOrder()
        .ignoringPositions()
        .usingOnly(compiler.usedFields())
        .passingFilters(planning.input());
  }

  private record Copy(List<Branch> branches, Output main, Context context)
      implements BatchFunction {
    @Override
    public void process(Batch batch) {
      Evaluation.inPieces(batch, context, this::route);
    }

    private void route(Evaluation evaluation) {
      int[][] taken = new int[branches.size()][];
      int[] rest = evaluation.survivors();
      for (int i = 0; i < taken.length; i++) {
        taken[i] = evaluation.matches(branches.get(i).condition, rest);
        rest = evaluation.others(rest, taken[i]);
      }
      evaluation.reject();
      for (int i = 0; i < taken.length; i++) {
        if (context.isRead(branches.get(i).output)) {
          evaluation.emit(branches.get(i).output, taken[i]);
        }
      }
      evaluation.emit(main, rest);
    }
  }
}
