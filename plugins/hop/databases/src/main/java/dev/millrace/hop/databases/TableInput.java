package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.transform.ColumnChoice;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** The result of a query, which may take values from the rows that lead to it. */
@ExtensionOf(point = TransformTranslator.class, name = "tableinput")
public final class TableInput implements TransformTranslator {
  private record Query(
      String sql, boolean substitutes, boolean named, boolean eachRow, long limit) {}

  @Override
  public Recipe read(Options options, Traits traits) {
    String connection = traits.connects(options.required("connection"));
    String file = options.text("sql_from_file");
    String sql = file.isEmpty() ? options.required("sql") : options.text("sql");
    String limit = options.text("limit");
    boolean substitutes = options.flag("variables_active");
    boolean named = options.flag("use_named_parameters");
    boolean eachRow = options.flag("execute_each_row");
    boolean validates = options.flag("validate_specified_fields");
    List<HopField> wanted =
        options.flag("specify_fields")
            ? options.all("fields/field").stream().map(HopField::read).toList()
            : List.of();
    // Hop takes the values from every hop, whichever one lookup names.
    options.ignore(
        "fields", "lookup", "lazy_conversion_active", "cached_row_meta_active", "row-meta");
    return flow -> {
      Rdbms database = new Rdbms(connection, flow.site());
      Query query =
          new Query(
              file.isEmpty() ? sql : SqlText.read(file, "", flow.variables()),
              substitutes,
              named,
              eachRow,
              flow.variables().fixedLimit(limit));
      Rows rows =
          flow.hasInput() && (eachRow || flow.getsRows())
              ? forRows(flow.input(), query, database)
              : alone(flow, query, database);
      flow.give(
          wanted.isEmpty() ? Results.typed(rows, List.of()) : specified(rows, wanted, validates));
    };
  }

  private static Rows alone(Flow flow, Query query, Rdbms database) {
    Live sql =
        HopSql.ofTransform(database, List.of())
            .translate(
                query.sql(),
                query.substitutes(),
                new Placing(at -> Placing.at(List.of(), at), null));
    if (query.eachRow() || ExecSql.runsFirstIn(flow)) {
      // A table-input would see the database as it was before those statements.
      return queried(
          flow.source("generate", with("rows", query.eachRow() ? 0 : 1)), sql, query, database);
    }
    Rows rows =
        flow.source("table-input", database.settings("sql", sql, "number-duplicates", true));
    return query.limit() > 0 ? rows.then("limit", with("rows", query.limit())) : rows;
  }

  /** The values get names of their own, so that no column has to give way to a field. */
  private static Rows forRows(Rows input, Query query, Rdbms database) {
    List<String> names = input.names();
    String place = input.freeName("sql_place");
    Map<String, String> values = new LinkedHashMap<>();
    BiFunction<HopField, Integer, String> bind =
        (field, row) -> {
          String value =
              field.type().type() == Type.TEXT
                  ? "nullif(" + field.sql() + ", '')"
                  : database.sendsAsText(field) ? field.with(Format.NONE).asText() : field.sql();
          String name = input.freeName("sql_value_" + (values.size() + 1));
          values.put(
              name,
              query.eachRow()
                  ? value
                  : "max(case when %s = %s then %s end)".formatted(place, row + 1, value));
          return Bindings.mark(name);
        };
    Live sql =
        HopSql.ofTransform(database, List.of())
            .translate(
                query.sql(),
                query.substitutes(),
                new Placing(
                    at ->
                        query.eachRow() || names.isEmpty()
                            ? bind.apply(input.field(Placing.at(names, at)), 0)
                            : bind.apply(
                                input.field(names.get(at % names.size())), at / names.size()),
                    query.named() ? name -> bind.apply(input.field(name), 0) : null));
    boolean byName =
        query.named()
            && SqlText.pieces(query.sql(), database.vendor).stream()
                .anyMatch(piece -> piece.startsWith("{"));
    Rows given;
    if (query.eachRow()) {
      given =
          (values.isEmpty() ? input : input.then("calculate", with("fields", values)))
              .keep(List.copyOf(values.keySet()));
    } else {
      String check =
          values.isEmpty()
              ? ""
              : byName ? "sql_rows = 0" : "sql_rows * " + names.size() + " <> " + values.size();
      values.put("sql_rows", "count(*)");
      given =
          input.then("sequence", with("field", place)).then("group", with("aggregates", values));
      given =
          check.isEmpty()
              ? given
              : given.then(
                  "abort",
                  with(
                      "where",
                      check,
                      "message",
                      "the rows that lead here do not have one value for each parameter of the query"));
    }
    return queried(given, sql, query, database).drop(values.keySet());
  }

  private static Rows queried(Rows values, Live sql, Query query, Rdbms database) {
    return values.then(
        "table-query",
        database.settings(
            "sql",
            sql,
            "unmatched",
            "drop",
            "limit",
            query.limit() > 0 ? query.limit() : null,
            "number-duplicates",
            true));
  }

  private static Rows specified(Rows rows, List<HopField> wanted, boolean validates) {
    Rows picked =
        rows.then(
            "hop-columns",
            with(
                "fields",
                wanted.stream()
                    .map(
                        each ->
                            ColumnChoice.of(each.name(), each.name(), each.type(), each.format()))
                    .toList(),
                "strict",
                Rdbms.when(validates)));
    return picked
        .stating(
            wanted.stream().map(field -> new Field(field.name(), field.type().type())).toList())
        .describe(wanted);
  }
}
