package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Tests how many rows a table or a query has. */
@ExtensionOf(point = ActionTranslator.class, name = "eval_table_content")
public final class TableContent implements ActionTranslator {
  private static final String ROWS = "TABLE_ROWS";
  private static final Map<String, String> COMPARISONS =
      Map.of(
          "",
          "=",
          "rows_count_equal",
          "=",
          "rows_count_different",
          "<>",
          "rows_count_smaller",
          "<",
          "rows_count_smaller_equal",
          "<=",
          "rows_count_greater",
          ">",
          "rows_count_greater_equal",
          ">=");

  @Override
  public List<NativeAction> translate(Options options, Site site) {
    Rdbms database = new Rdbms(options.required("connection"), site);
    String comparison = options.choice("success_condition", COMPARISONS);
    String limit = options.text("limit", "0").strip();
    HopSql translation = HopSql.ofAction(database);
    Map<String, Object> settings;
    boolean custom = options.flag("is_custom_sql");
    if (custom) {
      options.off("add_rows_result");
      settings =
          database.settings(
              "sql",
              translation.translate(options.required("custom_sql"), options.flag("is_usevars")),
              "count",
              ROWS);
    } else {
      String sql =
          "select count(*) as n from "
              + database.qualifiedLater(options.text("schemaname"), options.required("tablename"));
      settings =
          database.settings("sql", translation.translate(sql, true), "set", Map.of(ROWS, "n"));
    }
    options.ignore(
        "schemaname",
        "tablename",
        "custom_sql",
        "is_usevars",
        "add_rows_result",
        "clear_result_rows");
    String least =
        limit.matches("-?\\d{1,18}")
            ? limit
            : "coalesce(try_cast(" + site.variables().expression(limit) + " as integer), 0)";
    List<NativeAction> actions = new ArrayList<>(translation.action(settings));
    if (custom && options.flag("clear_result_rows", true)) {
      actions.add(new NativeAction("set", with("clear-rows", true)));
    }
    actions.add(
        new NativeAction(
            "if", with("condition", "cast(:" + ROWS + " as integer) " + comparison + " " + least)));
    return actions;
  }
}
