package dev.millrace.hop.workflows.transforms;

import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The fields in which an executor tells how each run went. */
final class RunFields {
  private static final List<String> COUNTERS =
      List.of(
          "lines_read",
          "lines_written",
          "lines_input",
          "lines_output",
          "lines_rejected",
          "lines_updated",
          "lines_deleted",
          "files_retrieved");

  final String target;
  private final Map<HopField, String> expressions = new LinkedHashMap<>();
  private boolean hasCounters;

  RunFields(Options options) {
    target = options.text("execution_result_target_transform");
    add(options, "time", HopType.INTEGER, Sql.name(Executor.MILLISECONDS));
    add(options, "result", HopType.BOOLEAN, Sql.name(Executor.FAILURE) + " is null");
    add(options, "errors", HopType.INTEGER, "if(" + Sql.name(Executor.FAILURE) + " is null, 0, 1)");
    for (String counter : COUNTERS) {
      hasCounters |= add(options, counter, HopType.INTEGER, Sql.constant(null, Type.INTEGER));
    }
    add(options, "exit_status", HopType.INTEGER, "0");
    add(options, "log_text", HopType.STRING, Sql.name(Executor.FAILURE));
    add(options, "log_channelid", HopType.STRING, "uuid()");
  }

  private boolean add(Options options, String key, HopType type, String expression) {
    String name = options.text("execution_" + key + "_field");
    if (!name.isEmpty()) {
      expressions.put(new HopField(name, type), expression);
    }
    return !name.isEmpty();
  }

  void give(Rows runs, Flow flow) {
    if (target.isEmpty()) {
      return;
    } else if (hasCounters) {
      flow.site()
          .notices()
          .add("The counts of lines and files that " + flow.name() + " gives are null.");
    }
    Map<HopField, String> named = new LinkedHashMap<>();
    expressions.forEach(
        (field, value) -> named.put(field.named(runs.freeName(field.name())), value));
    flow.give(target, runs.calculate(named).drop(List.of(Executor.MILLISECONDS, Executor.FAILURE)));
  }
}
