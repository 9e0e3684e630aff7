package dev.millrace.studio.server;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The body of an answer, which is text in UTF-8. */
record Reply(String type, byte[] body) {
  Reply(String type, String text) {
    this(type, text.getBytes(UTF_8));
  }
}
