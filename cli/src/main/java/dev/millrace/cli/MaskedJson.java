package dev.millrace.cli;

import dev.millrace.engine.settings.Secrets;
import java.io.StringWriter;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Takes secrets out of JSON, where they may be escaped, or look like a number. A project's go
 * everywhere. Other passwords go from errors and addresses alone, as one may equal a step's name.
 */
public final class MaskedJson {
  private MaskedJson() {}

  public static String of(String json, Secrets secrets) {
    if (!secrets.hasNamed() && !json.contains("\"error\"") && !json.contains("://")) {
      return json;
    }
    JsonFactory factory = new JsonFactory();
    StringWriter text = new StringWriter();
    try (JsonParser in = factory.createParser(ObjectReadContext.empty(), json);
        JsonGenerator out = factory.createGenerator(ObjectWriteContext.empty(), text)) {
      for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
        if (token == JsonToken.VALUE_STRING) {
          String value = secrets.withoutNamed(in.getString());
          boolean exposed = "error".equals(in.currentName()) || value.contains("://");
          out.writeString(exposed ? secrets.masked(value) : value);
        } else {
          out.copyCurrentEventExact(in);
        }
      }
    }
    return text + "\n";
  }
}
