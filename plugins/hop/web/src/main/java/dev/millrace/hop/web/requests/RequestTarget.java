package dev.millrace.hop.web.requests;

import dev.millrace.hop.file.Options;

/** A transform's address, or the field that holds it. The other is empty. */
record RequestTarget(String url, String field) {
  static RequestTarget read(Options options) {
    options.ignore("url", "urlField");
    return options.flag("urlInField")
        ? new RequestTarget("", options.required("urlField"))
        : new RequestTarget(options.text("url").strip(), "");
  }
}
