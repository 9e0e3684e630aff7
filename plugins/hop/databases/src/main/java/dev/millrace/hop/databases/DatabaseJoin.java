package dev.millrace.hop.databases;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import java.util.List;

/** Joins each row to the result of a query that takes values from it. */
@ExtensionOf(point = TransformTranslator.class, name = "dbjoin")
public final class DatabaseJoin implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    String connection = traits.connects(options.required("connection"));
    String sql = options.required("sql");
    int limit = options.integer("rowlimit", 0);
    boolean outer = options.flag("outer_join");
    boolean substitutes = options.flag("replace_vars");
    List<String> fields =
        options.all("parameter/field").stream().map(field -> field.text("name")).toList();
    // A value is sent in its field's own type.
    options.ignore("parameter/field/type", "cache", "cache_size");
    return flow -> {
      flow.codeErrors("DBJOIN001");
      Rows input = flow.input();
      Rdbms database = new Rdbms(connection, flow.site());
      Bindings values = new Bindings(input, database);
      Live query =
          HopSql.ofTransform(database, input.names())
              .translate(sql, substitutes, Placing.of(fields, values));
      Rows rows =
          values
              .rows()
              .then(
                  "table-query",
                  database.settings(
                      "sql",
                      query,
                      "unmatched",
                      outer ? null : "drop",
                      "limit",
                      limit > 0 ? limit : null,
                      "number-duplicates",
                      true));
      flow.give(values.without(Results.typed(rows, values.names())));
    };
  }
}
