package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Prints rows, if Hop would at its usual level of logging. */
@ExtensionOf(point = TransformTranslator.class, name = "writetolog")
public final class WriteToLog implements TransformTranslator {
  private static final Set<String> HIDDEN = Set.of("nothing", "detailed", "debug", "rowlevel");

  @Override
  public Recipe read(Options options, Traits traits) {
    traits.takesAnyFields();
    options.ignore("displayHeader");
    boolean shown =
        !HIDDEN.contains(
            options.text("loglevel").toLowerCase(Locale.ROOT).replace("log_level_", ""));
    long limit = Math.max(1, options.integer("limitRowsNumber", 0));
    long most = options.flag("limitRows") ? limit : Long.MAX_VALUE;
    String message = options.text("logmessage");
    List<String> names =
        options.all("fields/field").stream().map(field -> field.text("name")).toList();
    return flow -> {
      Rows input = flow.input();
      Optional<String> missing =
          names.stream().filter(name -> input.find(name).isEmpty()).findFirst();
      if (missing.isPresent()) {
        // Hop minds only when a row comes, and a log is often on a branch that none takes.
        flow.give(
            input.then(
                "abort",
                with(
                    "message",
                    "unknown field "
                        + Failure.quote(missing.get())
                        + "; "
                        + Refusal.suggest(missing.get(), input.names()))));
      } else if (shown) {
        flow.give(
            input.then(
                "log",
                with(
                    "message", message.isBlank() ? null : Messages.live(message, flow.variables()),
                    "fields",
                        names.isEmpty()
                            ? null
                            : names.stream().map(name -> input.field(name).name()).toList(),
                    "rows", most)));
      } else {
        flow.give(input);
      }
    };
  }
}
