package dev.millrace.benchmarks;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Reads the file that {@code millrace run --metrics} writes. */
final class Metrics {
  /** Within the file's object, its list of transforms, and one transform; its copies lie deeper. */
  private static final int TRANSFORM_DEPTH = 3;

  private Metrics() {}

  /** Returns how many rows each transform read, by its name. */
  static Map<String, Long> rowsRead(Path file) {
    Map<String, Long> read = new LinkedHashMap<>();
    try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), file)) {
      String transform = "";
      for (JsonToken token; (token = json.nextValue()) != null; ) {
        if (token.isScalarValue()
            && json.streamReadContext().getNestingDepth() == TRANSFORM_DEPTH) {
          if ("name".equals(json.currentName())) {
            transform = json.getString();
          } else if ("read".equals(json.currentName())) {
            read.put(transform, json.getLongValue());
          }
        }
      }
    }
    return read;
  }
}
