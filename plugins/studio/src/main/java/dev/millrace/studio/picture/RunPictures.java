package dev.millrace.studio.picture;

import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Gives a run's record the pictures of the pipelines inside it, and a place for every box. */
public final class RunPictures {
  private RunPictures() {}

  public static JsonNode addedTo(String record) {
    ObjectNode run = (ObjectNode) JsonMapper.shared().readTree(record);
    if (run.path("picture") instanceof ObjectNode picture) {
      place(picture);
    } else {
      drawFromMetrics(run.path("metrics"), run);
    }
    drawInside(run.path("metrics"));
    return run;
  }

  private static void drawInside(JsonNode metrics) {
    for (JsonNode action : metrics.path("actions")) {
      for (JsonNode called : action.path("runs")) {
        if (called instanceof ObjectNode run) {
          drawFromMetrics(run, run);
          drawInside(run);
        }
      }
    }
  }

  /** Metrics name each hop's source as a {@code from} does. */
  private static void drawFromMetrics(JsonNode metrics, ObjectNode owner) {
    JsonNode transforms = metrics.path("transforms");
    if (transforms.isEmpty()) {
      return;
    }
    Set<String> names =
        transforms.valueStream().map(each -> text(each, "name")).collect(Collectors.toSet());
    ObjectNode picture = owner.putObject("picture");
    ArrayNode steps = picture.putArray("steps");
    ArrayNode links = picture.putArray("links");
    for (JsonNode transform : transforms) {
      String name = text(transform, "name");
      steps.addObject().put("name", name).put("type", text(transform, "type"));
      for (String from :
          transform.path("hops").valueStream().map(hop -> text(hop, "from")).distinct().toList()) {
        int dot = names.contains(from) ? -1 : from.lastIndexOf('.');
        links
            .addObject()
            .put("source", dot < 0 ? from : from.substring(0, dot))
            .put("output", dot < 0 ? "" : from.substring(dot + 1))
            .put("target", name)
            .put("input", "main");
      }
    }
    place(picture);
  }

  private static void place(ObjectNode picture) {
    Iterator<Point> places =
        Arrangement.of(
                picture.path("steps").valueStream().map(RunPictures::boxOf).toList(),
                picture.path("links").valueStream().map(RunPictures::linkOf).toList())
            .iterator();
    for (JsonNode step : picture.path("steps")) {
      Point at = places.next();
      if (step instanceof ObjectNode box) {
        box.putArray("at").add(at.x()).add(at.y());
      }
    }
  }

  private static Arrangement.Box boxOf(JsonNode step) {
    JsonNode at = step.path("at");
    return new Arrangement.Box(
        text(step, "name"),
        at.size() == 2 ? new Point(at.path(0).asDouble(0), at.path(1).asDouble(0)) : null);
  }

  private static Arrangement.Link linkOf(JsonNode link) {
    return new Arrangement.Link(
        text(link, "source"),
        text(link, "target"),
        List.of("errors", "on-failure").contains(text(link, "output")));
  }

  private static String text(JsonNode node, String key) {
    return node.path(key).asString("");
  }
}
