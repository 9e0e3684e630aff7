package dev.millrace.hop.reshaping;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.hop.transform.Adjacent;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Window functions over runs of adjacent rows with equal keys. */
final class Runs {
  private Runs() {}

  /** Adds fields, each from a call that sees only the rows of one run. */
  static Rows window(Rows input, List<HopField> keys, Map<HopField, String> calls) {
    Map<String, String> fields = new LinkedHashMap<>();
    calls.forEach((field, call) -> fields.put(field.name(), call));
    if (fields.isEmpty()) {
      return input;
    } else if (keys.isEmpty()) {
      return input.then("window", with("fields", fields)).describe(calls.keySet());
    }
    String run = input.freeName("hop_run");
    return Adjacent.numbered(input, keys, run)
        .then("window", with("by", List.of(run), "fields", fields))
        .drop(List.of(run))
        .describe(calls.keySet());
  }
}
