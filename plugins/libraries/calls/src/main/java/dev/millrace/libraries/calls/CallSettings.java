package dev.millrace.libraries.calls;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What to run for each row. A settings record has this as an {@code @Inline} component. */
public record CallSettings(
    @Doc("The file to run.") Location file,
    @Default("{}") @Doc("Values for its parameters that are the same in every run.")
        Map<String, Argument> parameters,
    @Default("false") @Doc("Whether it also gets all of this file's parameters, declared or not.")
        boolean inherit,
    @Doc(
            "The parameters to fill from fields, as `{PARAMETER: field}`. Without it, each parameter that `parameters` leaves open takes the field of its name, in any case. A null value is an error.")
        @Nullable Map<String, String> fields) {
  /** Refuses a parameter that would get two values. */
  public CallSettings {
    for (String name : parameters.keySet()) {
      if (fields != null && fields.containsKey(name)) {
        throw new Refusal(name, name + " is under both parameters and fields; remove one");
      }
    }
  }
}
