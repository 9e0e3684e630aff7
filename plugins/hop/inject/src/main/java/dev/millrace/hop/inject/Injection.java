package dev.millrace.hop.inject;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.HopPipeline;
import dev.millrace.hop.workflows.calls.ResultFields;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that is done to a template before it is translated.
 *
 * @param streamInto the transform that gets the caller's rows, or empty text
 * @param readBack the rows that the caller gets, if any
 */
record Injection(String streamInto, @Nullable ListedFields readBack, List<KeyValues> values) {
  /**
   * What one key of one transform gets.
   *
   * @param constant whether its one text goes to every item of a list
   * @param texts one for each row; null leaves the option as it is, and empty text clears it
   */
  record KeyValues(String transform, String key, boolean constant, List<@Nullable String> texts) {
    /** Hop reads an empty constant as null, but a variable in one can make it empty text. */
    static KeyValues ofConstant(String transform, String key, String written, Variables variables) {
      String text = written.isEmpty() ? null : variables.peek(written);
      return new KeyValues(transform, key, true, Collections.<@Nullable String>singletonList(text));
    }
  }

  void applyTo(HopPipeline pipeline) {
    InjectedOptions.apply(values, pipeline.options());
    String streamed = streamInto.isEmpty() ? "" : running(streamInto, pipeline);
    for (Options transform : pipeline.options()) {
      String name = transform.text("name");
      String type = transform.text("type");
      if (pipeline.find(name).isEmpty()) {
        continue;
      }
      boolean isWayIn = type.matches("(?i)MappingInput|RowsFromResult");
      // Neither the caller's result rows nor the template's pass through an injection.
      if (type.matches("(?i)MappingOutput|RowsToResult")
          || (name.equals(streamed) && type.equalsIgnoreCase("MappingInput"))) {
        pipeline.replace(name, flow -> flow.give(flow.input()));
      } else if (isWayIn && !streamed.isEmpty()) {
        throw new Unsupported(
            "streaming rows into a template that has the %s %s"
                .formatted(type, Failure.quote(name)),
            "stream them into an Injector in its place");
      }
    }
    if (!streamed.isEmpty()) {
      pipeline.feed(streamed, Injection::callersRows);
    }
    ListedFields listed = readBack;
    if (listed != null) {
      pipeline.tap(
          running(listed.transform(), pipeline),
          rows -> {
            listed.check(rows);
            rows.then("rows-output", Map.of());
          });
    }
  }

  private static void callersRows(Flow flow) {
    flow.give(ResultFields.unpacked(flow.source("rows-input", Map.of())));
  }

  private static String running(String name, HopPipeline pipeline) {
    return pipeline
        .find(name)
        .orElseThrow(() -> new Refusal("it runs no transform " + Failure.quote(name)));
  }
}
