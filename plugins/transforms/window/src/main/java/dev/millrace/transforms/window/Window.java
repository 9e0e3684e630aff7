package dev.millrace.transforms.window;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.key.KeyEncoder;
import dev.millrace.api.key.SortKey;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.libraries.aggregates.ArgumentColumns;
import dev.millrace.libraries.expressions.Call;
import dev.millrace.libraries.expressions.ExpressionCompiler;
import dev.millrace.libraries.tables.KeyedInput;
import dev.millrace.libraries.tables.Pass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Checks the calls and the order; a {@link WindowPass} does the work. */
@TransformType("window")
@Doc(
    "Adds fields that depend on the other rows of the same key, such as a rank or a running total."
        + " Rows leave in the order in which they came, and the functions follow that order, so"
        + " sort first.")
public final class Window implements Transform<Window.Settings> {
  public record Settings(
      @Default("[]") @Doc("The fields that make the key. Without any, all rows have one key.")
          List<String> by,
      @Default("[]")
          @Doc(
              "The order that the rows of each key are in already, which decides the ties of `rank`"
                  + " and `dense_rank`. A row out of this order is an error. Without it, the order"
                  + " that the input declares, less the fields in `by`.")
          List<SortKey> order,
      @Doc(
              "The fields to add, each a call: `row_number()`, `run_number(value)`, `rank()`, `dense_rank()`,"
                  + " `lag(value, offset, default)`, `lead(value, offset, default)`, or an aggregate"
                  + " such as `sum(amount)` of the key's rows up to this one. See"
                  + " [groups](groups.md#window).")
          Map<String, Code> fields) {
    public Settings {
      if (fields.isEmpty()) {
        throw new Refusal("fields", "fields is empty; add one, such as {n: row_number()}");
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.input();
    KeyedInput keyed = KeyedInput.of(input, settings.by());
    List<SortKey> order = settings.order().isEmpty() ? declared(input, settings) : settings.order();

    ArgumentColumns arguments = new ArgumentColumns(IntStream.range(0, input.fields().size()));
    List<WindowField> fields = new ArrayList<>();
    Set<String> used = new HashSet<>(settings.by());
    List<String> frame = new ArrayList<>(settings.by());
    order.forEach(key -> frame.add(key.field()));
    boolean checksOrder = !settings.order().isEmpty();
    for (Map.Entry<String, Code> entry : settings.fields().entrySet()) {
      ExpressionCompiler compiler = new ExpressionCompiler(planning, input.fields());
      Call call = compiler.call(entry.getValue());
      WindowField field = WindowField.of(entry.getKey(), call, arguments, planning);
      if (WindowField.RANKS.contains(call.name())) {
        if (order.isEmpty()) {
          throw call.refusal(
              call.name() + " needs an order to tell ties; sort the rows first, or set order");
        }
        checksOrder = true;
      }
      planning.output().add(field.field());
      planning.output().derives(entry.getKey(), input, compiler.usedFields());
      LineageNotes.of(planning).picks(entry.getKey(), input, frame);
      used.addAll(compiler.usedFields());
      fields.add(field);
    }
    LineageNotes.of(planning).keepsRows(input);
    if (checksOrder) {
      order.forEach(key -> used.add(key.field()));
    }
    WindowOrder checked =
        checksOrder ? new WindowOrder(order, KeyEncoder.of(input.fields(), order)) : null;
    Plan plan =
        Pass.plan(
                List.of(keyed),
                pass -> {
                  try (WindowPass window =
                      new WindowPass(pass, keyed, arguments, fields, checked)) {
                    window.run();
                  }
                })
            .keepingOrder()
            .usingOnly(used)
            .passingFilters(input, keyed.exactKey());
    return fields.stream().anyMatch(WindowField::looksAhead) ? plan : plan.passingLimits(input);
  }

  private static List<SortKey> declared(Input input, Settings settings) {
    return input.order().stream().filter(key -> !settings.by().contains(key.field())).toList();
  }
}
