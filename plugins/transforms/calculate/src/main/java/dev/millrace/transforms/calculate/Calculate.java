package dev.millrace.transforms.calculate;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.key.SortKey;
import dev.millrace.api.run.BatchFunction;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.Doc;
import dev.millrace.libraries.expressions.Evaluation;
import dev.millrace.libraries.expressions.Expression;
import dev.millrace.libraries.expressions.ExpressionCompiler;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Computes each field as a whole column, and shares the columns that it leaves alone. */
@TransformType("calculate")
@Doc(
    "Adds or replaces fields with the values of [expressions](expressions.md). A row for which one"
        + " fails, as in a division by zero, goes to `errors`.")
public final class Calculate implements Transform<Calculate.Settings> {
  public record Settings(
      @Doc(
              "An expression for each field, such as `{total: quantity * price}`. They are computed"
                  + " in order, so each can use those before it. A field that exists is replaced in"
                  + " its place.")
          Map<String, Code> fields) {
    public Settings {
      if (fields.isEmpty()) {
        throw new Refusal("fields", "fields is empty; give at least one name and its expression");
      }
    }
  }

  /** A field, the index of the column that it replaces or adds, and the fields that it names. */
  private record Step(String field, Expression expression, int column, Set<String> operands) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.input();
    List<Field> fields = new ArrayList<>(input.fields());
    List<Step> steps = new ArrayList<>();
    List<Expression> expressions = new ArrayList<>();

    Map<String, List<String>> sources = new HashMap<>();
    fields.forEach(field -> sources.put(field.name(), List.of(field.name())));
    for (Map.Entry<String, Code> entry : settings.fields().entrySet()) {
      String name = entry.getKey();
      ExpressionCompiler compiler = new ExpressionCompiler(planning, fields);
      Expression expression = compiler.compile(entry.getValue());
      List<String> from =
          compiler.usedFields().stream()
              .flatMap(field -> requireNonNull(sources.get(field)).stream())
              .distinct()
              .toList();
      sources.put(name, from);
      expressions.add(expression);

      OptionalInt copied = expression.field();
      Field.Hints source =
          copied.isEmpty()
              ? new Field.Hints(null, null, expression.scale(fields))
                  .asRounded(expression.hints().rounded())
              : fields.get(copied.getAsInt()).hints();
      // A cast to text copies a field too, but makes JSON plain.
      Field.Hints hints =
          source.json() || expression.isJson()
              ? expression.hints()
              : source.with(expression.guess());
      int column = placeOf(name, fields);
      put(fields, column, new Field(name, expression.type(), hints));
      steps.add(
          new Step(
              name,
              expression.labelled("field " + Failure.quote(name)),
              column,
              compiler.usedFields()));
    }
    Output output = planning.output();
    output.clear();
    fields.forEach(output::add);
    sources.forEach(
        (field, from) -> {
          if (settings.fields().containsKey(field)) {
            output.derives(field, input, from);
          } else {
            output.carries(field, input, field);
          }
        });
    Plan plan =
        Plan.eachBatch(context -> open(steps, context))
            .sortedBy(orderKept(input.order(), settings.fields().keySet()))
            .ignoringPositions()
            .usingOnly(input, List.of())
            .passingFilters(input)
            .passingLimits(input);
    return Expression.areWorthCopies(expressions) ? plan.computing() : plan;
  }

  private static BatchFunction open(List<Step> steps, Context context) {
    BitSet needed = new BitSet();
    Set<String> named = new HashSet<>();
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      if (named.contains(step.field) || context.isUsed(step.field)) {
        needed.set(i);
        named.addAll(step.operands);
      }
    }
    return batch -> Evaluation.inPieces(batch, context, rows -> calculate(steps, needed, rows));
  }

  private static void calculate(List<Step> steps, BitSet needed, Evaluation evaluation) {
    Batch rows = evaluation.batch();
    List<Column> columns = new ArrayList<>(rows.columns());
    for (int i = 0; i < steps.size(); i++) {
      Expression expression = steps.get(i).expression;
      put(
          columns,
          steps.get(i).column,
          needed.get(i)
              ? evaluation.column(expression, rows)
              : Column.nulls(expression.type(), rows.size()));
      rows = rows.withColumns(columns);
    }
    evaluation.emit(rows);
  }

  private static List<SortKey> orderKept(List<SortKey> order, Set<String> written) {
    int kept = 0;
    while (kept < order.size() && !written.contains(order.get(kept).field())) {
      kept++;
    }
    return order.subList(0, kept);
  }

  private static int placeOf(String name, List<Field> fields) {
    int place = 0;
    while (place < fields.size() && !fields.get(place).name().equals(name)) {
      place++;
    }
    return place;
  }

  private static <T> void put(List<T> list, int place, T value) {
    if (place == list.size()) {
      list.add(value);
    } else {
      list.set(place, value);
    }
  }
}
