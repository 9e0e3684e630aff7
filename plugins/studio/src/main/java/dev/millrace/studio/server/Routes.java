package dev.millrace.studio.server;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.util.RawValue;

/** Leads each of the page's questions, by its name, to what answers it. Both are JSON. */
final class Routes {
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES).build();

  /** A question that is only its name. */
  record Plain() {}

  interface Handler<Q> {
    @Nullable Object answer(Q question) throws IOException;
  }

  private final Map<String, Handler<byte[]>> handlers = new HashMap<>();

  <Q> void add(String name, Class<Q> question, Handler<Q> handler) {
    handlers.put(name, body -> handler.answer(parse(body, question)));
  }

  String answer(String name, byte[] body) throws IOException {
    Handler<byte[]> handler = handlers.get(name);
    if (handler == null) {
      throw new Rejection(HTTP_NOT_FOUND, "There is no such question.");
    }
    return JSON.writeValueAsString(handler.answer(body));
  }

  /** Returns an answer that is JSON already. */
  static Object json(String text) {
    return new RawValue(text);
  }

  static <T> T needed(@Nullable T part) {
    if (part == null) {
      throw new Rejection(HTTP_BAD_REQUEST, "A part of the question is missing.");
    }
    return part;
  }

  private static <Q> Q parse(byte[] body, Class<Q> question) {
    try {
      return needed(JSON.readValue(body, question));
    } catch (JacksonException e) {
      throw new Rejection(HTTP_BAD_REQUEST, "The question cannot be read. Reload the page.");
    }
  }
}
