package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.List;
import java.util.Map;

/** Fails the run once more than some rows have come. */
@ExtensionOf(point = TransformTranslator.class, name = "abort")
public final class Abort implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.takesAnyFields();
    options.ignore("always_log_rows");
    boolean legacy = options.flag("abort_with_error", true);
    boolean error =
        options.choice(
            "abort_option",
            Map.of("", legacy, "ABORT_WITH_ERROR", true, "ABORT", false, "SAFE_STOP", false));
    if (!error) {
      // What Hop's outputs hold after such a stop depends on the timing of its threads.
      throw new Unsupported("aborting without an error", "choose \"Abort and log as an error\"");
    }
    String threshold = options.text("row_threshold");
    String message = options.text("message", "the run was aborted");
    return flow -> {
      Rows input = flow.input();
      Live text = Messages.live(message, flow.variables());
      String allowed = flow.variables().fixed(threshold);
      if (!allowed.matches("0*[1-9]\\d{0,9}")) {
        flow.give(input.then("abort", with("message", text)));
        return;
      }
      String row = input.freeName("hop_row");
      flow.give(
          input
              .then("sequence", with("field", row))
              .then("abort", with("where", row + " > " + allowed, "message", text))
              .drop(List.of(row)));
    };
  }
}
