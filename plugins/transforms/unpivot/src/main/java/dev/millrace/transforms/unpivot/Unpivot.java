package dev.millrace.transforms.unpivot;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Settles the fields. The rows are made in {@link Stacking}. */
@TransformType("unpivot")
@Doc(
    "Turns fields into rows: each row gives one row for each listed field, with that field's name"
        + " and value, and with the other fields repeated.")
public final class Unpivot implements Transform<Unpivot.Settings> {
  public record Settings(
      @Doc("The fields that become rows, in this order. They must all have the same type.")
          List<String> fields,
      @Default("name") @Doc("The text field to add for each field's name.") String name,
      @Default("value") @Doc("The field to add for each field's value.") String value,
      @Default("false") @Doc("Give no row for a value that is null.") boolean dropNulls) {
    public Settings {
      if (fields.isEmpty()) {
        throw new Refusal("fields", "fields is empty; list the fields that become rows");
      }
      Set<String> seen = new HashSet<>();
      for (String field : fields) {
        if (!seen.add(field)) {
          throw new Refusal(field, "fields lists " + Failure.quote(field) + " twice; remove one");
        }
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.input();
    List<Integer> listed = settings.fields().stream().map(input::indexOf).toList();
    Field value = valueField(settings.value(), listed.stream().map(input.fields()::get).toList());
    Output output = planning.output();
    settings.fields().forEach(output::remove);
    List<Integer> others = output.fields().stream().map(Field::name).map(input::indexOf).toList();
    add(output, new Field(settings.name(), Type.TEXT), "name");
    add(output, value, "value");
    return Plan.eachBatch(context -> new Stacking(settings, listed, others, context))
        .keepingOrder();
  }

  private static Field valueField(String name, List<Field> listed) {
    Field first = listed.get(0);
    for (Field field : listed) {
      if (field.type() != first.type()) {
        throw new Refusal(
            field.name(),
            "%s is %s but %s is %s, and one field must hold both; convert them to one type with select first"
                .formatted(
                    Failure.quote(first.name()),
                    first.type(),
                    Failure.quote(field.name()),
                    field.type()));
      }
    }
    boolean alike = listed.stream().allMatch(field -> field.hints().equals(first.hints()));
    return new Field(name, first.type(), alike ? first.hints() : Field.Hints.NONE);
  }

  /** The names have defaults, so a user may not know which setting to change. */
  private static void add(Output output, Field field, String setting) {
    if (output.fields().stream().anyMatch(other -> other.name().equals(field.name()))) {
      throw new Refusal(
          setting,
          "there is a field %s already; set `%s` to another name"
              .formatted(Failure.quote(field.name()), setting));
    }
    output.add(field);
  }
}
