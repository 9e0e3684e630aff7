package dev.millrace.hop.web.requests;

import dev.millrace.hop.file.Options;
import java.util.List;

/** A header or a parameter, and the field that holds its value. */
record RequestPart(String name, String field) {
  /** Reads a list in which two options have those. */
  static List<RequestPart> read(List<Options> items, String name, String field) {
    return items.stream()
        .map(item -> new RequestPart(item.text(name), item.required(field)))
        .toList();
  }
}
