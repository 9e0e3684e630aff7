package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.Ordering;
import java.util.List;
import java.util.Map;

/** Sorts, and leaves each field's ordering on it for the transforms that follow. */
@ExtensionOf(point = TransformTranslator.class, name = "sortrows")
public final class SortRows implements TransformTranslator {
  private record Key(String field, Ordering ordering) {}

  @Override
  public Recipe read(Options options, Traits traits) {
    traits.copiesAreOne();
    options.ignore(
        "directory",
        "prefix",
        "sort_prefix",
        "sort_size",
        "free_memory",
        "free_memory_limit",
        "compress",
        "compress_variable",
        "compress_variables");
    boolean unique = options.flag("unique_rows");
    List<Key> keys = options.all("fields/field").stream().map(SortRows::key).toList();
    return flow -> {
      Rows input = flow.input();
      List<HopField> by =
          keys.stream().map(key -> key.ordering().on(input.field(key.field()))).toList();
      flow.give((unique ? firstOfEach(input, by) : Keys.sorted(input, by)).describe(by));
    };
  }

  private static Key key(Options field) {
    // It only says that there is less to do.
    field.ignore("presorted");
    int strength = Ordering.NO_COLLATOR;
    if (field.flag("collator_enabled")) {
      strength = field.choice("collator_strength", Map.of("", 0, "0", 0, "1", 1, "2", 2, "3", 3));
    }
    field.ignore("collator_strength");
    return new Key(
        field.text("name"),
        new Ordering(
            !field.flag("ascending", true), !field.flag("case_sensitive", true), strength));
  }

  private static Rows firstOfEach(Rows input, List<HopField> by) {
    if (by.isEmpty()) {
      return input.then("limit", with("rows", 1));
    }
    Keys keys = Keys.of(input, by);
    return keys.rows()
        .then("unique", with("by", keys.names()))
        .then("sort", with("by", keys.order(by)))
        .drop(keys.added());
  }
}
