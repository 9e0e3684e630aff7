package dev.millrace.transforms.lookup;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.lineage.LineageNotes;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.FieldsOf;
import dev.millrace.api.settings.Shorthand;
import dev.millrace.libraries.tables.KeyedInput;
import dev.millrace.libraries.tables.Pass;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Settles the fields of a lookup; {@link LookupPass} does the work. */
@TransformType("lookup")
@Ports(inputs = {"main", "lookup"})
@Doc(
    "Adds fields to each row of the input `main`, from the row of the input `lookup` that has the same key. A row with no match gets nulls, and a null key matches nothing unless `match-nulls` is set. Rows keep their order, and neither input need be sorted.")
public final class Lookup implements Transform<Lookup.Settings> {
  public record Settings(
      @Doc("The fields that must be equal, as `{main field: lookup field}`.")
          @FieldsOf(names = "main", value = "lookup")
          Map<String, String> keys,
      @Doc("The fields of `lookup` to add.") @FieldsOf("lookup") List<Wanted> fields,
      @Doc(
              "Which match to use when a key has several. Without it, a row whose matches differ in the added fields fails.")
          @Nullable Pick pick,
      @Default("false") @Doc("Let a null in a key match a null.") boolean matchNulls) {
    public Settings {
      if (keys.isEmpty()) {
        throw new Refusal(
            "keys", "keys is empty; name the fields to match, as {main field: lookup field}");
      }
      if (fields.isEmpty()) {
        throw new Refusal("fields", "fields is empty; name the fields of the lookup input to add");
      }
    }
  }

  public record Wanted(
      @Shorthand @Doc("A field of `lookup`.") String field,
      @Doc("Its name in the output, if that is another.") @Nullable String as) {}

  public enum Pick {
    FIRST,
    LAST
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    KeyedInput.matchKeys(planning.input(), planning.input("lookup"), settings.keys());
    KeyedInput main = KeyedInput.of(planning.input(), List.copyOf(settings.keys().keySet()));
    List<String> wanted = settings.fields().stream().map(Wanted::field).toList();
    KeyedInput lookup =
        KeyedInput.of(planning.input("lookup"), List.copyOf(settings.keys().values()))
            .keeping(wanted);

    LineageNotes notes = LineageNotes.of(planning);
    for (Wanted field : settings.fields()) {
      String name = add(planning.output(), field, planning.input("lookup"));
      notes.picks(name, planning.input(), settings.keys().keySet());
      notes.picks(name, planning.input("lookup"), settings.keys().values());
    }
    return Pass.plan(List.of(main, lookup), new LookupPass(main, lookup, wanted, settings))
        .keepingOrder()
        .streaming(List.of(planning.input()))
        .usingOnly(settings.keys().keySet())
        .usingOnly(planning.input("lookup"), wanted)
        .passingFilters(planning.input())
        .passingLimits(planning.input());
  }

  private static String add(Output output, Wanted wanted, Input lookup) {
    String name = Objects.requireNonNullElse(wanted.as(), wanted.field());
    if (output.fields().stream().anyMatch(field -> field.name().equals(name))) {
      throw new Refusal(
          name,
          "there is already a field \"%s\"; give the new one another name, with {field: %s, as: NAME}"
              .formatted(name, wanted.field()));
    }
    output.add(lookup.fields().get(lookup.indexOf(wanted.field())).named(name));
    output.derives(name, lookup, List.of(wanted.field()));
    return name;
  }
}
