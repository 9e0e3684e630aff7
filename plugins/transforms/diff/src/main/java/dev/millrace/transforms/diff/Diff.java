package dev.millrace.transforms.diff;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.FieldsOf;
import dev.millrace.libraries.tables.KeyedInput;
import dev.millrace.libraries.tables.Pass;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Settles what is compared; {@link DiffPass} does the work. */
@TransformType("diff")
@Ports(inputs = {"old", "new"})
@Doc(
    "Compares the inputs `old` and `new` by key, and adds a field that says `new`, `changed`, `identical` or `deleted`. It gives the rows of `new` in their order, and then the deleted rows of `old` in theirs. Null equals null, and neither input need be sorted. Rows that share a key are paired in order: the first with the first, the second with the second.")
public final class Diff implements Transform<Diff.Settings> {
  public record Settings(
      @Doc("The fields that identify a row, in both inputs.") @FieldsOf({"old", "new"})
          List<String> keys,
      @Doc(
              "The fields in which a difference makes a row `changed`. Without it they are all the others, and both inputs must have the same fields.")
          @FieldsOf({"old", "new"})
          @Nullable List<String> compare,
      @Default("change") @Doc("The text field to add.") String field) {
    public Settings {
      if (keys.isEmpty()) {
        throw new Refusal("keys", "keys is empty; name the fields that identify a row");
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    // New rows stand before old ones because their input is asked for first.
    Input after = planning.input("new");
    Input before = planning.input("old");
    List<String> shared = sharedFields(before, after);
    KeyedInput newRows = KeyedInput.of(after, settings.keys());
    KeyedInput oldRows = KeyedInput.of(before, settings.keys());

    List<String> compared = settings.compare();
    if (compared == null) {
      checkOnlyShared(before, shared);
      checkOnlyShared(after, shared);
      compared = shared.stream().filter(name -> !settings.keys().contains(name)).toList();
    }
    for (String name : compared) {
      before.indexOf(name);
      after.indexOf(name);
    }
    if (names(after).contains(settings.field())) {
      throw new Refusal(
          "field",
          "there is already a field \"%s\"; set field to another name".formatted(settings.field()));
    }
    Output output = planning.output();
    for (Field field : after.fields()) {
      String name = field.name();
      // A deleted row has its old values.
      boolean both = shared.contains(name);
      output.add(
          both ? field.common(before.fields().get(before.indexOf(name))).orElseThrow() : field);
      for (Input side : both ? List.of(after, before) : List.of(after)) {
        if (both && !settings.keys().contains(name)) {
          output.derives(name, side, List.of(name));
        } else {
          output.carries(name, side, name);
        }
      }
    }
    output.add(new Field(settings.field(), Type.TEXT));
    KeyedInput kept = oldRows.keeping(shared);
    Plan plan = Pass.plan(List.of(newRows, kept), new DiffPass(kept, newRows, compared));
    for (Input side : List.of(after, before)) {
      output.derives(settings.field(), side, settings.keys());
      output.derives(settings.field(), side, compared);
      LineageNotes.of(planning).decidesRows(side, settings.keys());
      plan = plan.usingOnly(side, settings.keys()).passingFilters(side, newRows.exactKey());
    }
    return plan.passingLimits(after);
  }

  /** Returns the fields that both have, which it widens to one type. */
  private static List<String> sharedFields(Input before, Input after) {
    List<String> shared = new ArrayList<>(names(after));
    shared.retainAll(Set.copyOf(names(before)));
    shared.forEach(name -> KeyedInput.match(before, after, Map.of(name, name)));

    return shared;
  }

  private static void checkOnlyShared(Input input, List<String> shared) {
    for (String name : names(input)) {
      if (!shared.contains(name)) {
        throw new Refusal(
            "only %s has the field \"%s\"; list the fields to compare in compare, or drop it with select"
                .formatted(input.name(), name));
      }
    }
  }

  private static List<String> names(Input input) {
    return input.fields().stream().map(Field::name).toList();
  }
}
