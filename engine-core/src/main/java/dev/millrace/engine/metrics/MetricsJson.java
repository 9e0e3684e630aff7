package dev.millrace.engine.metrics;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** A report as {@code --metrics} writes it. */
public final class MetricsJson {
  private MetricsJson() {}

  public static String of(Result result) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
      json.writeStartObject();
      result(json, result);
      json.writeEndObject();
    }
    return text + "\n";
  }

  private static void result(JsonGenerator json, Result result) {
    ending(json, result.status(), result.seconds(), result.failure());
    if (result instanceof Report report) {
      json.writeArrayPropertyStart("transforms");
      for (TransformMetrics transform : report.transforms()) {
        transform(json, transform, report.isBottleneck(transform));
      }
      json.writeEndArray();
    } else if (result instanceof WorkflowReport workflow) {
      omitted(json, workflow.omitted());
      json.writeArrayPropertyStart("actions");
      workflow.actions().forEach(action -> action(json, action));
      json.writeEndArray();
    }
  }

  private static void action(JsonGenerator json, ActionReport action) {
    json.writeStartObject();
    json.writeStringProperty("name", action.name());
    json.writeStringProperty("type", action.type());
    ending(json, action.outcome(), action.seconds(), action.failure());
    json.writeNumberProperty("attempts", action.attempts());
    omitted(json, action.omitted());
    json.writeArrayPropertyStart("runs");
    for (ActionReport.Called run : action.runs()) {
      json.writeStartObject();
      json.writeStringProperty("file", run.file());
      result(json, run.result());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void ending(
      JsonGenerator json, Enum<?> status, double seconds, Optional<RunFailure> failure) {
    json.writeStringProperty("status", status.name().toLowerCase(Locale.ROOT));
    seconds(json, "seconds", seconds);
    failure.ifPresent(cause -> json.writeStringProperty("error", cause.message()));
  }

  private static void omitted(JsonGenerator json, long count) {
    if (count > 0) {
      json.writeNumberProperty("omitted", count);
    }
  }

  private static void transform(
      JsonGenerator json, TransformMetrics transform, boolean bottleneck) {
    json.writeStartObject();
    json.writeStringProperty("name", transform.name());
    json.writeStringProperty("type", transform.type());
    json.writeNumberProperty("read", transform.read());
    json.writeNumberProperty("written", transform.written());
    json.writeNumberProperty("errors", transform.errors());
    json.writeBooleanProperty("bottleneck", bottleneck);
    transform.chosenCopies().ifPresent(count -> json.writeNumberProperty("chosenCopies", count));
    if (!transform.counts().isEmpty()) {
      json.writeObjectPropertyStart("counts");
      transform.counts().forEach(json::writeNumberProperty);
      json.writeEndObject();
    }
    json.writeArrayPropertyStart("copies");
    for (CopyMetrics copy : transform.copies()) {
      json.writeStartObject();
      json.writeNumberProperty("read", copy.read());
      json.writeNumberProperty("written", copy.written());
      seconds(json, "busySeconds", copy.busySeconds());
      seconds(json, "cpuSeconds", copy.cpuSeconds());
      seconds(json, "inputWaitSeconds", copy.inputWaitSeconds());
      seconds(json, "outputWaitSeconds", copy.outputWaitSeconds());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void seconds(JsonGenerator json, String name, double seconds) {
    json.writeNumberProperty(name, BigDecimal.valueOf(Math.round(seconds * 1e6), 6));
  }
}
