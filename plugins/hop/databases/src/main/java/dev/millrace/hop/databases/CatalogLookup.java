package dev.millrace.hop.databases;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.List;
import java.util.Map;

/**
 * Adds a field that says whether the database has the table, or the column, that a row names. Names
 * are bound as values in a query of the catalog.
 *
 * @param table the table's name, if no field has it
 * @param columnField empty if only the table is looked for
 */
public record CatalogLookup(
    String connection,
    String schema,
    String table,
    String tableField,
    String columnField,
    String result)
    implements TransformTranslator.Recipe {
  /** Hop's transform Table exists. */
  @ExtensionOf(point = TransformTranslator.class, name = "tableexists")
  public static final class OfTable implements TransformTranslator {
    @Override
    public Recipe read(Options options, Traits traits) {
      return of(options, traits, "", options.required("tablenamefield"), "");
    }
  }

  /** Hop's transform Column exists. */
  @ExtensionOf(point = TransformTranslator.class, name = "columnexists")
  public static final class OfColumn implements TransformTranslator {
    @Override
    public Recipe read(Options options, Traits traits) {
      options.ignore("tablename", "tablenamefield");
      boolean inField = options.flag("istablenameInfield");
      return of(
          options,
          traits,
          inField ? "" : options.required("tablename"),
          inField ? options.required("tablenamefield") : "",
          options.required("columnnamefield"));
    }
  }

  private static CatalogLookup of(
      Options options, Traits traits, String table, String tableField, String columnField) {
    return new CatalogLookup(
        traits.connects(options.required("connection")),
        options.text("schemaname"),
        table,
        tableField,
        columnField,
        options.required("resultfieldname"));
  }

  @Override
  public void build(Flow flow) {
    Rows input = flow.input();
    Variables variables = flow.variables();
    Rdbms database = new Rdbms(connection, flow.site());
    Bindings values = new Bindings(input, database);
    String own = table.isEmpty() ? input.field(tableField).asText() : variables.expression(table);
    // A name with a dot brings its own schema.
    String stated = database.table(schema, "x");
    String fallback = Sql.text(stated.substring(0, Math.max(0, stated.length() - 2)));
    String owner =
        values.of(
            HopType.STRING,
            "if(contains(%1$s, '.'), %2$s, %3$s)"
                .formatted(own, bare("regexp_extract(" + own + ", '^(.*)[.]', 1)"), fallback));
    String name = values.of(HopType.STRING, bare("regexp_extract(" + own + ", '([^.]*)$', 1)"));
    String column =
        columnField.isEmpty()
            ? ""
            : values.of(HopType.STRING, bare(input.field(columnField).asText()));
    String count = Rows.freeName("columns_found", values.names());
    String sql =
        "select count(*) as %s from %s"
            .formatted(count, columns(database.vendor, owner, name, column));
    Rows rows =
        values
            .rows()
            .then(
                "table-query",
                database.settings("sql", sql, "fields", Map.of(count, Type.INTEGER)));
    HopField exists = new HopField(variables.fixed(result), HopType.BOOLEAN);
    flow.give(Results.joined(rows, input, List.of(Map.entry(exists, count + " > 0"))));
  }

  private static String bare(String name) {
    return "replace(replace(" + name + ", '\"', ''), '`', '')";
  }

  /** Returns what follows {@code from} in a query for a table's columns, or for one of them. */
  private static String columns(Vendor vendor, String schema, String table, String column) {
    String all =
        switch (vendor) {
          case POSTGRESQL ->
              """
              pg_attribute a join pg_class c on c.oid = a.attrelid
              join pg_namespace n on n.oid = c.relnamespace
              where c.relkind in ('r', 'p', 'v', 'm', 'f') and a.attnum > 0
              and c.relname in (%2$s, lower(%2$s))
              and (n.nspname in (%1$s, lower(%1$s)) or (%1$s = '' and pg_table_is_visible(c.oid)))\
              """;
          case SQLITE -> "pragma_table_xinfo(%2$s) where lower(%1$s) in ('', 'main')";
          case MYSQL ->
              "information_schema.columns where table_name = %2$s"
                  + " and table_schema = coalesce(nullif(%1$s, ''), database())";
          default ->
              throw new Unsupported(
                  "this type, on other databases than PostgreSQL, MySQL and SQLite,");
        };
    String one =
        switch (vendor) {
          case POSTGRESQL -> " and a.attname in (%3$s, lower(%3$s))";
          case SQLITE -> " and name = %3$s collate nocase";
          default -> " and column_name = %3$s";
        };
    return (column.isEmpty() ? all : all + one).formatted(schema, table, column);
  }
}
