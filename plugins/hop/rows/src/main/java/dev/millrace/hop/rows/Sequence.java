package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.stream.Stream;

/** Numbers rows with a counter. A database's sequence has a translator of its own. */
@ExtensionOf(point = TransformTranslator.class, name = "sequence")
public final class Sequence implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.copiesAreOne();
    if (options.flag("use_database")) {
      traits.connects(options.text("connection"));
      options.ignoreAll();
      return flow ->
          flow.site()
              .translator(TransformTranslator.class, "sequence-database")
              .read(options, new Traits())
              .build(flow);
    }
    options.only("use_counter", "Y", "true");
    options.ignore("connection", "schema", "seqname");
    String name = options.text("valuename");
    String counter = options.text("counter_name");
    String start = options.text("start_at", "1");
    String step = options.text("increment_by", "1");
    String end = options.text("max_value");
    return flow -> {
      if (!counter.isEmpty() && usersOf(counter, flow) > 1) {
        throw new Unsupported(
            "a counter that several transforms share", "join their hops, and number the rows once");
      }
      Rows input = flow.input();
      Variables variables = flow.variables();
      Field field = new Field(input.freeName(name), Type.INTEGER);
      Rows rows =
          input.then(
              "sequence",
              with(
                  "field", field.name(),
                  "start", start.equals("1") ? null : number(start, variables),
                  "step", step.equals("1") ? null : number(step, variables),
                  "restart-after", end.isEmpty() ? null : number(end, variables)));
      // A variable may have no value until the run.
      flow.give(
          Variables.namesIn(start + step + end).isEmpty()
              ? rows
              : rows.stating(
                  Stream.concat(input.nativeFields().stream(), Stream.of(field)).toList()));
    };
  }

  private static long usersOf(String counter, Flow flow) {
    return flow.neighbours().stream()
        .filter(other -> other.text("type").equals("Sequence") && !other.flag("use_database"))
        .filter(other -> other.text("counter_name", other.text("valuename")).equals(counter))
        .count();
  }

  private static Object number(String text, Variables variables) {
    return Variables.namesIn(text).isEmpty()
        ? Long.valueOf(variables.fixedNumber(text, 0))
        : variables.live(text);
  }
}
