package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs statements, before the pipeline's rows move or for each row. */
@ExtensionOf(point = TransformTranslator.class, name = "execsql")
public final class ExecSql implements TransformTranslator {
  private static final List<String> FIGURES =
      List.of(
          "update_field:updated",
          "insert_field:inserted",
          "delete_field:deleted",
          "read_field:read");

  @Override
  public Recipe read(Options options, Traits traits) {
    String connection = traits.connects(options.required("connection"));
    String written = options.text("sql");
    boolean eachRow = options.flag("execute_each_row");
    if (eachRow) {
      traits.writes(Store.DATABASES);
    } else {
      traits.writesFirst(Store.DATABASES);
    }
    boolean whole = options.flag("single_statement");
    boolean substitutes = options.flag("replace_variables");
    boolean quotes = options.flag("quoteString");
    boolean binds = options.flag("set_params");
    List<String> arguments =
        options.all("arguments/argument").stream().map(argument -> argument.text("name")).toList();
    List<Map.Entry<String, String>> figures =
        FIGURES.stream()
            .map(each -> each.split(":", -1))
            .map(each -> Map.entry(options.text(each[0]), each[1]))
            .filter(each -> !each.getKey().isEmpty())
            .toList();
    return flow -> {
      flow.codeErrors("ExecSql001");
      Rdbms database = Rdbms.of(connection, flow);
      String sql = withinTransaction(written, database.vendor, whole);
      List<String> taken = new ArrayList<>(eachRow ? flow.input().names() : List.of());
      Map<String, String> report = new LinkedHashMap<>();
      for (Map.Entry<String, String> figure : figures) {
        taken.add(Rows.freeName(figure.getKey(), taken));
        report.put(taken.get(taken.size() - 1), figure.getValue());
      }
      Map<String, Object> more =
          with(
              "run",
              eachRow ? "each-row" : null,
              "create",
              database.makesFile(),
              "cascade",
              SqlText.outlines(written, database.vendor).stream()
                      .anyMatch(outline -> becomesDelete(outline, database.vendor))
                  ? Boolean.FALSE
                  : null,
              "report",
              report.isEmpty() ? null : report);
      HopSql translation = HopSql.ofTransform(database, taken);
      if (!eachRow) {
        Map<String, Object> settings =
            database.settings("sql", translation.translate(sql, substitutes));
        settings.putAll(more);
        Rows done = flow.source("sql", settings);
        flow.give(report.isEmpty() ? flow.source("generate", with("rows", 1)) : done);
        return;
      }
      Bindings values = new Bindings(flow.input(), database);
      HopSql.Markers markers =
          binds
              ? Placing.of(arguments, values)
              : new Pasting(arguments.stream().map(flow.input()::field).toList(), values, quotes);
      Map<String, Object> settings =
          database.settings("sql", translation.translate(sql, substitutes, markers));
      settings.putAll(more);
      flow.give(values.without(values.rows().then("sql", settings)));
    };
  }

  private static boolean becomesDelete(String outline, Vendor vendor) {
    return vendor != Vendor.POSTGRESQL && outline.startsWith("truncate ");
  }

  /** Returns the statements so that they fit in the run's one transaction. */
  private static String withinTransaction(String written, Vendor vendor, boolean whole) {
    List<String> statements = new ArrayList<>(List.of(""));
    for (String piece : SqlText.pieces(written, vendor)) {
      statements.set(statements.size() - 1, statements.get(statements.size() - 1) + piece);
      if (piece.equals(";")) {
        statements.add("");
      }
    }
    boolean plainSql = List.of(Vendor.POSTGRESQL, Vendor.SQLITE, Vendor.MYSQL).contains(vendor);
    if (whole && !plainSql && SqlText.outlines(written, vendor).size() > 1) {
      throw new Unsupported(
          "a block of several statements on this database", "run it in a SQL action");
    }
    StringBuilder kept = new StringBuilder();
    for (String statement : statements) {
      String outline = String.join("", SqlText.outlines(statement, vendor));
      if (becomesDelete(outline, vendor)) {
        kept.append(statement.replaceFirst("(?im)^(\\s*)truncate(\\s+table)?\\b", "$1delete from"));
      } else if (outline.matches("(?s)(rollback|savepoint|vacuum|attach|use)\\b.*")
          || (vendor == Vendor.MYSQL
              && outline.matches("(?s)(create|alter|drop|rename)(?! temporary) .*"))) {
        throw new Unsupported(
            "the statement " + outline.split(" ", 2)[0] + " in a pipeline on this database",
            "a failed run could not take it back, so run it in a SQL action");
      } else if (!outline.matches("(commit|begin|start)( work| transaction)?")) {
        kept.append(statement);
      }
    }
    return kept.toString();
  }

  /** Returns whether a pipeline has one of these that Hop runs before any query starts. */
  static boolean runsFirstIn(Flow flow) {
    return flow.neighbours().stream()
        .anyMatch(
            other ->
                other.text("type").equalsIgnoreCase("ExecSql") && !other.flag("execute_each_row"));
  }
}
