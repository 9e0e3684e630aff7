package dev.millrace.hop.workflows.transforms;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.workflows.calls.ResultFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The ways into and out of a pipeline that another file runs. */
final class Ends {
  private Ends() {}

  /** Reads the fields that a way in lists. Hop goes by those of the rows, if it gets any. */
  static List<HopField> listed(Options options) {
    return options.all("fields/field").stream()
        .map(HopField::read)
        .filter(field -> !field.name().isEmpty())
        .toList();
  }

  static Rows in(Flow flow, List<HopField> listed) {
    List<Field> given =
        requireNonNull(
            flow.site()
                .terms()
                .outputsOf("rows-input", Map.of("optional", true), Map.of(), Map.of())
                .get(""));
    if (!given.isEmpty() || listed.isEmpty()) {
      return ResultFields.unpacked(flow.source("rows-input", Settings.with("optional", true)));
    }
    Map<String, Type> types = new LinkedHashMap<>();
    listed.forEach(field -> types.put(field.name(), field.type().type()));
    return flow.source("rows-input", Settings.with("fields", types, "optional", true))
        .describe(listed);
  }

  static void out(Flow flow) {
    flow.give(
        ResultFields.unpacked(ResultFields.packed(flow.input()).then("rows-output", Map.of())));
  }
}
