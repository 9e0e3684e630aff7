package dev.millrace.engine.metrics;

import static dev.millrace.engine.metrics.Json.object;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A report as {@code --metrics} writes it. */
public final class MetricsJson {
  private MetricsJson() {}

  public static String of(Result result) {
    return Json.of(with(object(), result, false));
  }

  /** Like {@link #of(Result)}, with the versions of what has run. */
  public static String of(Result result, Map<String, Object> versions) {
    Map<String, Object> json = with(object(), result, false);
    json.put("versions", versions);
    return Json.of(json);
  }

  /**
   * Returns what {@link #of(Result)} writes, and also the rejected rows, examples and start times,
   * as maps and lists. Their single values are strings, numbers, booleans, enums and, in rows,
   * nulls.
   */
  public static Map<String, Object> tree(Result result) {
    return with(object(), result, true);
  }

  private static Map<String, Object> with(Map<String, Object> json, Result result, boolean rows) {
    json.putAll(ending(result.status(), result.seconds(), result.failure()));
    if (result instanceof Report report) {
      json.put("id", report.id());
      json.put(
          "transforms", report.transforms().stream().map(each -> transform(each, report)).toList());
      putAny(json, "datasets", report.datasets(), MetricsJson::dataset);
      putAny(json, "kept", report.kept(), MetricsJson::kept);
      putAny(json, "rejects", report.rejects(), each -> rejects(each, rows));
    } else if (result instanceof WorkflowReport workflow) {
      json.putAll(
          object(
              "omitted",
              ifAny(workflow.omitted()),
              "actions",
              workflow.actions().stream().map(each -> action(each, rows)).toList()));
    }
    return json;
  }

  private static <T> void putAny(
      Map<String, Object> json, String key, List<T> items, Function<T, Object> toJson) {
    if (!items.isEmpty()) {
      json.put(key, items.stream().map(toJson).toList());
    }
  }

  /** Returns a dataset as a {@link #tree} has it. */
  public static Map<String, Object> dataset(Dataset dataset) {
    Map<String, Object> json =
        object("transform", dataset.transform(), "direction", dataset.direction());
    json.putAll(
        object("kind", dataset.kind(), "name", dataset.name(), "database", dataset.database()));
    if (dataset.rows().isPresent()) {
      json.put("rows", dataset.rows().getAsLong());
    }
    if (dataset.bytes().isPresent()) {
      json.put("bytes", dataset.bytes().getAsLong());
    }
    if (!dataset.files().isEmpty()) {
      json.putAll(object("files", dataset.files(), "moreFiles", ifAny(dataset.moreFiles())));
    }
    if (!dataset.counts().isEmpty()) {
      json.put("counts", dataset.counts());
    }
    return json;
  }

  /** Returns a kept value as a {@link #tree} has it. */
  public static Map<String, Object> kept(KeptValue kept) {
    return object(
        "file", kept.file(), "name", kept.name(), "before", kept.before(), "after", kept.after());
  }

  private static Map<String, Object> rejects(Rejects rejects, boolean rows) {
    Map<String, Object> json = object("transform", rejects.transform(), "total", rejects.total());
    putAny(
        json,
        "causes",
        rejects.causes(),
        each ->
            object(
                "cause",
                each.cause(),
                "count",
                each.count(),
                "example",
                rows ? each.example() : null));
    if (rows) {
      json.putAll(object("fields", rejects.fields(), "rows", rejects.rows()));
    }
    return json;
  }

  private static Map<String, Object> action(ActionReport action, boolean rows) {
    Map<String, Object> json = object("name", action.name(), "type", action.type());
    json.putAll(ending(action.outcome(), action.seconds(), action.failure()));
    json.putAll(object("attempts", action.attempts(), "omitted", ifAny(action.omitted())));
    if (rows) {
      json.put("startedMillis", action.started().toEpochMilli());
    }
    json.put(
        "runs",
        action.runs().stream()
            .map(
                run ->
                    with(
                        object(
                            "file",
                            run.file(),
                            "parameters",
                            run.parameters().isEmpty() ? null : run.parameters()),
                        run.result(),
                        rows))
            .toList());
    return json;
  }

  private static Map<String, Object> ending(
      Enum<?> status, double seconds, Optional<RunFailure> failure) {
    return object(
        "status", status, "seconds", rounded(seconds), "error", failure.map(RunFailure::message));
  }

  private static Map<String, Object> transform(TransformMetrics transform, Report report) {
    Map<String, Object> json = object("name", transform.name(), "type", transform.type());
    json.putAll(counts(transform.read(), transform.written(), transform.errors()));
    json.put("bottleneck", report.isBottleneck(transform));
    report
        .bottleneck()
        .filter(any -> report.isBottleneck(transform))
        .ifPresent(
            bottleneck -> {
              json.put("advice", bottleneck.advice());
              bottleneck.advisedCopies().ifPresent(copies -> json.put("advisedCopies", copies));
            });
    transform.chosenCopies().ifPresent(copies -> json.put("chosenCopies", copies));
    if (!transform.counts().isEmpty()) {
      json.put("counts", transform.counts());
    }
    json.put("state", transform.state());
    transform.queueFill().ifPresent(fill -> json.put("queueFill", rounded(fill)));
    json.put(
        "hops",
        transform.hops().stream()
            .map(hop -> object("from", hop.from(), "rows", hop.rows()))
            .toList());
    json.put("copies", transform.copies().stream().map(MetricsJson::copy).toList());
    return json;
  }

  private static Map<String, Object> copy(CopyMetrics copy) {
    Map<String, Object> json = counts(copy.read(), copy.written(), copy.errors());
    json.put("busySeconds", rounded(copy.busySeconds()));
    json.put("cpuSeconds", rounded(copy.cpuSeconds()));
    json.put("inputWaitSeconds", rounded(copy.inputWaitSeconds()));
    json.put("outputWaitSeconds", rounded(copy.outputWaitSeconds()));
    return json;
  }

  private static Map<String, Object> counts(long read, long written, long errors) {
    return object("read", read, "written", written, "errors", errors);
  }

  private static @Nullable Long ifAny(long count) {
    return count > 0 ? count : null;
  }

  private static BigDecimal rounded(double figure) {
    return BigDecimal.valueOf(Math.round(figure * 1e6), 6);
  }
}
