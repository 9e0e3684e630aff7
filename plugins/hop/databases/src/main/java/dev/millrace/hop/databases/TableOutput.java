package dev.millrace.hop.databases;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.List;
import java.util.Map;

/** Adds rows to a table. */
@ExtensionOf(point = TransformTranslator.class, name = "tableoutput")
public final class TableOutput implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    if (options.flag("tablename_in_field") || options.flag("partitioning_enabled")) {
      throw new Unsupported(
          "taking the table's name from each row",
          "send the rows to one Table output for each table");
    }
    Target.Name name = Target.Name.read(options, "");
    boolean truncates = options.flag("truncate");
    boolean onlyIfRows = options.flag("only_when_have_rows");
    String key = options.flag("return_keys") ? options.required("return_field") : "";
    // Hop does not ignore the errors of a batch.
    boolean batches =
        options.flag("use_batch", true) && !options.text("commit").equals("0") && key.isEmpty();
    boolean ignores = options.flag("ignore_errors") && !batches;
    boolean specifies = options.flag("specify_fields");
    List<Writing.Value> specified =
        options.all("fields/field").stream()
            .map(field -> new Writing.Value(field.text("column_name"), field.text("stream_name")))
            .toList();
    boolean creates = options.flag("auto_update_table_structure");
    boolean recreates = creates && options.flag("always_drop_and_recreate");
    boolean widens = creates && !recreates && options.flag("add_columns");
    if (creates && !recreates) {
      options.off("drop_columns", "change_column_types");
    }
    if (!key.isEmpty() && (creates || ignores || (truncates && onlyIfRows))) {
      throw new Unsupported(
          "returning keys while making the table, ignoring errors, or truncating only if rows come,");
    }
    options.ignore(
        "commit",
        "return_field",
        "always_drop_and_recreate",
        "add_columns",
        "drop_columns",
        "change_column_types",
        "partitioning_field",
        "partitioning_daily",
        "partitioning_monthly",
        "tablename_field",
        "tablename_in_table");
    return flow -> {
      if (!flow.getsRows() && truncates && !onlyIfRows) {
        empty(flow, name.in(flow));
        return;
      }
      Writing writing = new Writing(name, flow);
      List<Writing.Value> values =
          specifies
              ? specified
              : writing.input.names().stream()
                  .map(field -> new Writing.Value(field, field))
                  .toList();
      if (!key.isEmpty()) {
        if (truncates) {
          empty(flow, writing.table);
        }
        String sql = writing.insert(values) + " values (" + writing.listed(values) + ")";
        flow.give(
            writing.values.without(writing.run(sql, Map.of(writing.input.freeName(key), "key"))));
        return;
      }
      Rows written =
          writing.load(
              values,
              "mode",
              recreates ? "recreate" : truncates ? "replace" : null,
              "only-if-rows",
              Rdbms.when(truncates ? onlyIfRows : recreates),
              "create",
              Rdbms.when(creates),
              "add-columns",
              Rdbms.when(widens));
      if (ignores && !flow.handlesErrors()) {
        written.output("errors").then("dummy", Map.of());
        flow.give(writing.input);
      } else {
        flow.give(writing.values.without(written));
      }
    };
  }

  private static void empty(Flow flow, Target table) {
    flow.source("sql", table.database.settings("sql", "delete from " + table.sql()));
  }
}
