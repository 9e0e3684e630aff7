package dev.millrace.hop.web.requests;

import dev.millrace.hop.file.Options;

/** The fields that a reply adds. One with no name is left out. */
record ReplyNames(String body, String status, String time, String headers) {
  static ReplyNames read(Options options) {
    return new ReplyNames(
        options.text("result/name"),
        options.text("result/code"),
        options.text("result/response_time"),
        options.text("result/response_header"));
  }
}
