package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.List;

/** Keeps the first row of each key, wherever the others are. */
@ExtensionOf(point = TransformTranslator.class, name = "uniquerowsbyhashset")
public final class UniqueRowsByHashSet implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    // Without it, Hop takes keys whose hashes collide for equal, and so loses rows.
    options.ignore("store_values");
    Duplicates duplicates = Duplicates.read(options);
    List<String> names =
        options.all("fields/field").stream().map(field -> field.text("name")).toList();
    return flow -> {
      Rows input = flow.input();
      List<String> by = names.stream().map(name -> input.field(name).name()).distinct().toList();
      Rows firsts = input.then("unique", with("by", by.isEmpty() ? null : by));
      flow.give(firsts);
      if (duplicates.areWanted(flow)) {
        duplicates.reject(flow, firsts.output("duplicates"), names, "UNRH001");
      }
    };
  }
}
