package dev.millrace.hop.web.json;

import dev.millrace.hop.file.Options;
import java.util.Map;

/** Where a JSON output puts its documents. */
enum JsonOperation {
  FIELD,
  FILE,
  BOTH;

  static JsonOperation read(Options options) {
    return options.choice(
        "operation_type",
        Map.of("outputvalue", FIELD, "writetofile", FILE, "", FILE, "both", BOTH));
  }
}
