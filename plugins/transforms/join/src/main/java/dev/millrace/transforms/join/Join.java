package dev.millrace.transforms.join;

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
import dev.millrace.libraries.tables.KeyFilter;
import dev.millrace.libraries.tables.KeyedInput;
import dev.millrace.libraries.tables.Pass;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A hash join, which indexes the right rows and streams the left ones past them. */
@TransformType("join")
@Ports(inputs = {"left", "right"})
@Doc(
    "Pairs each row of the input `left` with each row of the input `right` that has the same key. A null key matches nothing unless `match-nulls` is set, and neither input need be sorted. Rows come in the order of `left`, each with its matches in the order of `right`; unmatched right rows come last. A key with the same name on both sides becomes one field. It is fastest with the smaller input on the right.")
public final class Join implements Transform<Join.Settings> {
  public record Settings(
      @Default("inner")
          @Doc(
              "Which unmatched rows stay, with nulls for the other side: none (`inner`), or those of the `left`, the `right` or both (`full`). `cross` takes no keys, and pairs every row with every row.")
          Kind kind,
      @Default("{}")
          @Doc("The fields that must be equal, as `{left field: right field}`.")
          @FieldsOf(names = "left", value = "right")
          Map<String, String> keys,
      @Doc(
              "Put before the name of each right field that the left has too. Without it, such a clash is refused.")
          @Nullable String prefix,
      @Default("false") @Doc("Let a null in a key match a null.") boolean matchNulls) {
    public Settings {
      if (keys.isEmpty() && kind != Kind.CROSS) {
        throw new Refusal(
            "keys",
            "a join needs keys, as {left field: right field}; to pair every row with every row, set kind: cross");
      }
      if (!keys.isEmpty() && kind == Kind.CROSS) {
        throw new Refusal(
            "keys", "a cross join takes no keys; remove them, or choose another kind");
      }
    }
  }

  public enum Kind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    CROSS;

    boolean keepsLeft() {
      return this == LEFT || this == FULL;
    }

    boolean keepsRight() {
      return this == RIGHT || this == FULL;
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    KeyedInput.matchKeys(planning.input("left"), planning.input("right"), settings.keys());
    KeyedInput left = KeyedInput.of(planning.input("left"), List.copyOf(settings.keys().keySet()));
    KeyedInput right =
        KeyedInput.of(planning.input("right"), List.copyOf(settings.keys().values()));

    JoinFields layout = new JoinFields(left, right, settings);
    layout.declare(planning.output(), planning.input("left"), planning.input("right"));
    LineageNotes notes = LineageNotes.of(planning);
    notes.decidesRows(left.input(), settings.keys().keySet());
    notes.decidesRows(right.input(), settings.keys().values());
    Kind kind = settings.kind();
    if (kind.keepsLeft()) {
      notes.keepsRows(left.input());
    }
    if (kind.keepsRight()) {
      notes.keepsRows(right.input());
    }
    KeyFilter filter = new KeyFilter(left, right, settings.matchNulls());
    Plan plan =
        Pass.planWith(
                List.of(left, right),
                context -> new JoinPass(left, layout.usedIn(context), filter, settings))
            .usingOnly(left.input(), List.of())
            .usingOnly(right.input(), List.of());
    if (kind == Kind.INNER || kind == Kind.RIGHT) {
      plan = plan.dropping(left.input(), List.of(filter.condition()));
    }
    // Without some rows of one side, the other's would be kept as unmatched.
    plan = kind.keepsLeft() ? plan : plan.passingFilters(right.input());
    return kind.keepsRight()
        ? plan
        : plan.streaming(List.of(left.input())).passingFilters(left.input());
  }
}
