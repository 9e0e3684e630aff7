package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.Map;

/** Waits for each row, for a time and in a unit that may each come from a field. */
@ExtensionOf(point = TransformTranslator.class, name = "delay")
public final class Delay implements TransformTranslator {
  private static final Map<String, Long> MILLISECONDS =
      Map.of("milliseconds", 1L, "minutes", 60_000L, "hours", 3_600_000L);

  /** A unit that is none of these is cast to a number, which fails the row and shows it. */
  private static final String UNIT =
      "case when UNIT in ('ms', 'msec', 'millisecond', 'milliseconds') then 1"
          + " when UNIT in ('', 's', 'sec', 'secs', 'second', 'seconds') then 1000"
          + " when UNIT in ('m', 'min', 'mins', 'minute', 'minutes') then 60000"
          + " when UNIT in ('h', 'hr', 'hour', 'hours') then 3600000"
          + " else cast('the unit ' || UNIT as integer) end";

  @Override
  public Recipe read(Options options, Traits traits) {
    // Hop no longer reads these.
    options.ignore("use_timeout_fallback", "use_scaletime_fallback", "scaletime_field");
    String timeout = options.text("timeout");
    String timeoutField = options.text("timeout_field");
    long unit = MILLISECONDS.getOrDefault(options.text("scaletime"), 1000L);
    String unitField =
        options.flag("scaletime_from_field") ? options.required("scaletime_field") : "";
    if (timeoutField.isEmpty() && unitField.isEmpty()) {
      traits.takesAnyFields();
    }
    return flow -> {
      Rows input = flow.input();
      String written = timeoutField.isEmpty() ? flow.variables().fixed(timeout) : "";
      long count = written.matches("\\d{1,12}") ? Long.parseLong(written) : 0;
      if (timeoutField.isEmpty() && unitField.isEmpty()) {
        flow.give(input.then("delay", with("per-row", count * unit + "ms")));
        return;
      }
      String units =
          timeoutField.isEmpty()
              ? String.valueOf(count)
              : Sql.call("round", input.field(timeoutField).to(HopType.NUMBER));
      String each =
          unitField.isEmpty()
              ? String.valueOf(unit)
              : UNIT.replace("UNIT", "lower(trim(concat(" + input.field(unitField).sql() + ")))");
      String wait = input.freeName("hop_wait");
      flow.give(
          input
              .then("calculate", with("fields", Map.of(wait, units + " * " + each)))
              .then("delay", with("field", wait))
              .drop(List.of(wait)));
    };
  }
}
