package dev.millrace.hop.inject;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.HopPipeline;
import dev.millrace.hop.transform.PipelineEditor;
import dev.millrace.hop.workflows.calls.ResultFields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Makes an {@link Injection} in a template that is about to be translated. */
@ExtensionOf(point = PipelineEditor.class, name = "inject")
public final class TemplateEditor implements PipelineEditor {
  @Override
  public void edit(HopPipeline pipeline, String argument, Site site) {
    Injection injection = Injection.decode(argument);
    try {
      // The files that the template runs are checked with its arguments.
      if (Files.isSameFile(site.file(), Path.of(injection.template()))) {
        apply(injection, pipeline);
      }
    } catch (IOException e) {
      throw new Refusal("the template cannot be read: " + FileProblem.reason(e));
    }
  }

  static void apply(Injection injection, HopPipeline pipeline) {
    InjectedOptions.apply(injection.values(), pipeline.options());
    String streamed =
        injection.streamInto().isEmpty() ? "" : running(injection.streamInto(), pipeline);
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
      pipeline.feed(streamed, TemplateEditor::callersRows);
    }
    ListedFields listed = injection.readBack();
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
