package dev.millrace.transforms.rowsinput;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Guess;
import dev.millrace.api.data.Type;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The way into a pipeline that another file runs. */
@TransformType("rows-input")
@Doc(
    "Gives the rows that this pipeline gets from whatever runs it: those of an earlier action, or of the `pipeline` or `for-each` transform of another pipeline.")
@Ports(source = true)
public final class RowsInput implements Transform<RowsInput.Settings> {
  public record Settings(
      @Default("{}")
          @Doc(
              "The fields to take, each with its type. With them, the pipeline can be checked on its own. Without, it takes all that it is given.")
          Map<String, Type> fields,
      @Default("false")
          @Doc("Whether the pipeline can also run when nothing gives it rows. It then has none.")
          boolean optional) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    List<Field> wanted = new ArrayList<>();
    settings.fields().forEach((name, type) -> wanted.add(new Field(name, type)));
    if (!wanted.isEmpty()) {
      planning.expect(wanted);
    }
    if (settings.optional() && !planning.caller().givesRows()) {
      LineageNotes.of(planning).nothingElse();
      wanted.forEach(planning.output()::add);
      return Plan.of(context -> {});
    }
    Input input = planning.caller().rows();
    List<Field> given = input.fields();
    if (wanted.isEmpty()) {
      return giving(input, batch -> batch);
    }
    List<Integer> columns = wanted.stream().map(field -> indexOf(field, given)).toList();
    planning.output().clear();
    for (int at = 0; at < wanted.size(); at++) {
      Field field = given.get(columns.get(at));
      Type type = wanted.get(at).type();
      // The type is stated, so it is no longer a guess.
      planning
          .output()
          .add(
              new Field(
                  field.name(),
                  type,
                  field.type() == type ? field.hints().with(null) : Field.Hints.NONE));
      if (field.type() == type) {
        planning.output().carries(field.name(), input, field.name());
      } else {
        planning.output().derives(field.name(), input, List.of(field.name()));
      }
    }
    return giving(
        input,
        batch ->
            batch.withColumns(
                IntStream.range(0, wanted.size())
                    .mapToObj(at -> batch.column(columns.get(at)).as(wanted.get(at).type()))
                    .toList()));
  }

  private static Plan giving(Input input, UnaryOperator<Batch> change) {
    return Plan.eachBatch(context -> batch -> context.emit(change.apply(batch)))
        .keepingOrder()
        .ignoringPositions()
        .usingOnly(input, List.of())
        .passingFilters(input)
        .passingLimits(input);
  }

  private static int indexOf(Field wanted, List<Field> given) {
    int index = Field.indexIn(given, wanted.name());
    Field field = given.get(index);
    if (!field.widensTo(wanted.type())) {
      Guess.Doubt doubt = field.doubt();
      throw new Refusal(
          wanted.name(),
          "it takes {%s}, and is given {%s}; %s"
              .formatted(
                  wanted,
                  field,
                  doubt != null ? doubt.explain("it") : "convert the field first, with select"));
    }
    return index;
  }
}
