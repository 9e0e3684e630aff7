package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the aggregates of one group transform, and then adds the native steps for them. */
final class Summary {
  private static final String ROWS = "hop_rows";
  private static final String ONE = "hop_one";

  private final Flow flow;
  private final Rows input;
  private final List<String> by;
  private final Map<String, String> calls = new LinkedHashMap<>();
  private final Map<HopField, Map<String, String>> orderedCalls = new LinkedHashMap<>();
  private final Map<String, String> results = new LinkedHashMap<>();
  private final List<String> counts = new ArrayList<>();

  Summary(Flow flow, Rows input, List<String> by) {
    this.flow = flow;
    this.input = input;
    this.by = by;
  }

  void add(String name, String call) {
    calls.put(name, call);
  }

  void add(Aggregation aggregation, HopField field) {
    if (aggregation.runs()) {
      results.put(field.name(), Sql.constant(null, field.type().type()));
      return;
    }
    Aggregation.Steps steps = aggregation.steps(input, field.name(), flow.variables());
    HopField order = steps.order();
    (order == null ? calls : orderedCalls.computeIfAbsent(order, absent -> new LinkedHashMap<>()))
        .putAll(steps.calls());
    if (!steps.result().equals(field.sql())) {
      results.put(field.name(), steps.result());
    }
    if (aggregation.isCount()) {
      counts.add(field.name());
    }
  }

  /** Has a count be null where it would be 0. */
  void zeroIsNull(HopField count) {
    counts.remove(count.name());
    results.put(count.name(), Sql.call("nullif", count.sql(), "0"));
  }

  /**
   * Returns a row for each group, with its key, the aggregates and perhaps some other fields.
   *
   * @param atLeastOne whether there is one row even if none came
   */
  Rows rows(boolean atLeastOne) {
    boolean guarded = by.isEmpty() && !atLeastOne;
    String size =
        calls.entrySet().stream()
            .filter(call -> call.getValue().equals("count(*)"))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(ROWS);
    if (guarded || (by.isEmpty() && calls.isEmpty())) {
      calls.put(size, "count(*)");
    }
    Rows groups = group(input, calls);
    if (guarded) {
      groups = groups.then("filter", with("where", Sql.name(size) + " > 0"));
    }
    for (Map.Entry<HopField, Map<String, String>> each : orderedCalls.entrySet()) {
      groups =
          attach(
              groups,
              group(Keys.sorted(input, List.of(each.getKey())), each.getValue()),
              each.getValue().keySet());
    }
    if (atLeastOne && !by.isEmpty()) {
      groups = orEmptyRow(groups);
      counts.forEach(count -> results.put(count, Sql.call("coalesce", Sql.name(count), "0")));
    }
    return results.isEmpty() ? groups : groups.then("calculate", with("fields", results));
  }

  private Rows group(Rows rows, Map<String, String> aggregates) {
    return rows.then(
        "group",
        with(
            "by",
            by.isEmpty() ? null : by,
            "aggregates",
            aggregates.isEmpty() ? null : aggregates));
  }

  /** Adds some fields of its group to each row. */
  Rows attach(Rows rows, Rows groups, Collection<String> fields) {
    if (by.isEmpty()) {
      return flow.add(
          "join",
          with("kind", "cross"),
          Map.of("left", List.of(rows), "right", List.of(groups.keep(List.copyOf(fields)))));
    }
    Map<String, String> keys = new LinkedHashMap<>();
    by.forEach(key -> keys.put(key, key));
    return flow.add(
        "lookup",
        with("keys", keys, "fields", List.copyOf(fields), "match-nulls", true),
        Map.of("main", List.of(rows), "lookup", List.of(groups)));
  }

  private Rows orEmptyRow(Rows groups) {
    return flow.add(
        "join",
        with("kind", "left", "keys", Map.of(ONE, ONE)),
        Map.of(
            "left", List.of(flow.source("generate", with("rows", 1, "fields", Map.of(ONE, 1)))),
            "right", List.of(groups.then("calculate", with("fields", Map.of(ONE, "1"))))));
  }
}
