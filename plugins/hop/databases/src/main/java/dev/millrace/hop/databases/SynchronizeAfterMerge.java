package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Inserts, updates or deletes for each row, as a field says, in the order of the rows. */
@ExtensionOf(point = TransformTranslator.class, name = "synchronizeaftermerge")
public final class SynchronizeAfterMerge implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.writes(Store.DATABASES);
    options.ignore("commit", "use_batch", "tablename_field");
    options.off("tablename_in_field");
    Target.Name name = Target.Name.read(options, "lookup/");
    traits.connects(name.connection());
    List<Condition> keys = Condition.required(options);
    String orderField = options.required("operation_order_field");
    List<String> orders =
        Stream.of("order_insert", "order_update", "order_delete").map(options::text).toList();
    boolean mustFind = options.flag("perform_lookup");
    List<Writing.Value> values = new ArrayList<>();
    List<Writing.Value> changed = new ArrayList<>();
    for (Options item : options.all("lookup/value")) {
      Writing.Value value =
          new Writing.Value(item.required("name"), item.text("rename", item.text("name")));
      values.add(value);
      if (item.flag("update")) {
        changed.add(value);
      }
    }
    return flow -> {
      flow.codeErrors("SUYNC001");
      Writing writing = new Writing(name, flow);
      Target table = writing.table;
      HopField order = writing.input.field(orderField);
      // 1 inserts, 2 updates, 3 deletes and 0 does nothing.
      String operation =
          writing.values.add(
              "operation",
              HopType.INTEGER,
              IntStream.range(0, orders.size())
                  .mapToObj(
                      i ->
                          " when "
                              + flow.variables().expression(orders.get(i))
                              + " then "
                              + (i + 1))
                  .collect(joining("", "case nullif(" + order.asText() + ", '')", " else 0 end")));
      String is = Bindings.mark(operation) + " = ";
      List<String> statements = new ArrayList<>();
      if (mustFind) {
        statements.add("select 1 from " + table.sql() + writing.where(keys));
      }
      if (!orders.get(0).isEmpty() && !values.isEmpty()) {
        statements.add(
            "%s select %s%s where %s1"
                .formatted(
                    writing.insert(values),
                    writing.listed(values),
                    table.database.vendor.fromNothing(),
                    is));
      }
      if (!orders.get(1).isEmpty() && !changed.isEmpty()) {
        statements.add(writing.update(changed, keys) + " and " + is + 2);
      }
      if (!orders.get(2).isEmpty()) {
        statements.add("delete from " + table.sql() + writing.where(keys) + " and " + is + 3);
      }
      if (statements.isEmpty() || (values.isEmpty() && !orders.get(0).isEmpty())) {
        throw new Refusal("it has no fields to write, or no value that stands for an operation");
      }
      String sql = String.join(";\n", statements);
      String helper = Rows.freeName(mustFind ? "rows_found" : "hop_row", writing.values.names());
      Rows rows =
          mustFind
              ? Results.required(
                  flow,
                  writing.run(sql, Map.of(helper, "read")),
                  operation + " = 1 or " + helper + " > 0",
                  "the table " + table.setting() + " has no row for these keys")
              : runWhere(operation + " > 0", sql, helper, writing, flow);
      String message = "the field " + Failure.quote(order.name()) + " names no operation";
      flow.give(
          writing
              .values
              .without(rows, helper)
              .then("abort", with("where", order.sql() + " is null", "message", message)));
    };
  }

  /** Most rows of a comparison are the same on both sides, so they go round the database. */
  private static Rows runWhere(
      String condition, String sql, String number, Writing writing, Flow flow) {
    Rows due =
        writing
            .values
            .rows()
            .then("sequence", with("field", number))
            .then("filter", with("where", condition));
    Rows done = due.then("sql", writing.table.database.settings("sql", sql, "run", "each-row"));
    return flow.add(
        "sort", with("by", List.of(number)), Map.of("main", List.of(done, due.output("rejected"))));
  }
}
