package dev.millrace.engine.metrics;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.Locale;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** A report as {@code --metrics} writes it. */
public final class MetricsJson {
  private MetricsJson() {}

  public static String of(Report report) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
      json.writeStartObject();
      json.writeStringProperty("status", report.status().name().toLowerCase(Locale.ROOT));
      seconds(json, "seconds", report.seconds());
      report.failure().ifPresent(failure -> json.writeStringProperty("error", failure.message()));
      json.writeArrayPropertyStart("transforms");
      for (TransformMetrics transform : report.transforms()) {
        transform(json, transform, report.isBottleneck(transform));
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    return text + "\n";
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
