package dev.millrace.hop.databases;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.List;

/** Adds rows to a table. */
@ExtensionOf(point = TransformTranslator.class, name = "tableoutput")
public final class TableOutput implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    Routing routing = Routing.read(options).orElse(null);
    Target.Name name = routing == null ? Target.Name.read(options, "") : routing.pattern();
    traits.connects(name.connection());
    // Hop neither empties nor alters the tables that rows name.
    boolean truncates = options.flag("truncate") && routing == null;
    boolean creates = options.flag("auto_update_table_structure") && routing == null;
    boolean onlyIfRows = options.flag("only_when_have_rows");
    if (creates || (truncates && !onlyIfRows)) {
      traits.writesFirst(Store.DATABASES);
    } else {
      traits.writes(Store.DATABASES);
    }
    String key = options.flag("return_keys") ? options.required("return_field") : "";
    boolean mayBatch = options.flag("use_batch", true) && key.isEmpty();
    boolean ignores = options.flag("ignore_errors");
    String commit = options.text("commit");
    boolean specifies = options.flag("specify_fields");
    List<Writing.Value> specified =
        options.all("fields/field").stream()
            .map(field -> new Writing.Value(field.text("column_name"), field.text("stream_name")))
            .toList();
    boolean recreates = creates && options.flag("always_drop_and_recreate");
    boolean widens = creates && !recreates && options.flag("add_columns");
    boolean drops = creates && !recreates && options.flag("drop_columns");
    boolean retypes = creates && !recreates && options.flag("change_column_types");
    options.ignore(
        "return_field",
        "always_drop_and_recreate",
        "add_columns",
        "drop_columns",
        "change_column_types");
    // Columns change only once a row has come, even where the table is emptied without one.
    boolean emptiesFirst = truncates && !onlyIfRows && (drops || retypes);
    boolean replaces = truncates && !emptiesFirst;
    return flow -> {
      flow.codeErrors("TOP001");
      if (!flow.getsRows() && truncates && !onlyIfRows) {
        empty(flow, name.in(flow));
        return;
      }
      Target table = routing == null ? name.in(flow) : name.in(flow).asPattern();
      Writing writing = new Writing(creates && !retypes ? table.toBeMade() : table, flow);
      if (emptiesFirst) {
        empty(flow, writing.table);
      }
      String unstored = routing == null || routing.stores() ? "" : routing.source(flow).name();
      List<Writing.Value> values =
          specifies
              ? specified
              // A new column is spelt as Hop would spell its field.
              : routing == null && !creates && writing.needsNoFields()
                  ? List.of()
                  : writing.input.names().stream()
                      .filter(field -> !field.equals(unstored))
                      .map(field -> new Writing.Value(field, field))
                      .toList();
      // Hop does not ignore the errors of a batch.
      boolean skips =
          ignores
              && !flow.handlesErrors()
              && (!mayBatch || flow.variables().fixed(commit).equals("0"));
      Rows written =
          writing.load(
              values,
              "table-field",
              routing == null ? null : routing.tableField(flow, writing.values),
              "mode",
              recreates ? "recreate" : replaces ? "replace" : null,
              "only-if-rows",
              Rdbms.when(replaces ? onlyIfRows : recreates || drops || retypes),
              "create",
              Rdbms.when(creates),
              "add-columns",
              Rdbms.when(widens),
              "drop-columns",
              Rdbms.when(drops),
              "change-types",
              Rdbms.when(retypes),
              "generated-key",
              key.isEmpty() ? null : writing.input.freeName(key),
              "skip-refused",
              Rdbms.when(skips));
      flow.give(writing.values.without(written));
    };
  }

  private static void empty(Flow flow, Target table) {
    flow.source(
        "sql", table.database.settings("sql", "delete from " + table.sql(), "cascade", false));
  }
}
