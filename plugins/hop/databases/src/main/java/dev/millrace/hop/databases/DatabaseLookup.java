package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds columns from the first row of a table that meets some conditions. */
@ExtensionOf(point = TransformTranslator.class, name = "dblookup")
public final class DatabaseLookup implements TransformTranslator {
  private record Wanted(
      String column, String name, Optional<HopType> type, String fallback, String trim) {
    static Wanted read(Options value) {
      return new Wanted(
          value.required("name"),
          value.text("rename", value.text("name")),
          HopType.named(value.text("type")),
          value.text("default"),
          value.choice(
              "trim_type",
              Map.of("", "", "none", "", "left", "ltrim", "right", "rtrim", "both", "trim")));
    }

    /** Returns the field, and its expression. */
    Map.Entry<HopField, String> from(HopField source, String found) {
      HopField field = new HopField(name, type.orElse(source.type()));
      String value = source.to(field.type());
      if (!trim.isEmpty() && field.type() == HopType.STRING) {
        value = "nullif(" + Sql.call(trim, value) + ", '')";
      }
      return Map.entry(
          field,
          fallback.isEmpty()
              ? value
              : "case when %s then %s else %s end"
                  .formatted(found, value, field.constant(fallback)));
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    Target.Name name = Target.Name.read(options, "lookup/");
    traits.connects(name.connection());
    List<Condition> keys = Condition.read(options);
    List<Wanted> wanted = options.all("lookup/value").stream().map(Wanted::read).toList();
    String order = options.text("lookup/orderby").strip();
    boolean loadsAll =
        options.flag("cache_load_all") && options.text("cache").equalsIgnoreCase("Y");
    boolean single = options.flag("lookup/fail_on_multiple") && !loadsAll;
    boolean drops = options.flag("lookup/eat_row_on_failure");
    options.ignore("cache", "cache_size");
    return flow -> {
      flow.codeErrors("DBLOOKUPD001");
      Rows input = flow.input();
      Target table = name.in(flow);
      Bindings values = new Bindings(input, table.database);
      boolean byKeys =
          Condition.areKeys(keys)
              && !single
              && order.isEmpty()
              && keys.stream().map(key -> input.field(key.field())).distinct().count()
                  == keys.size();
      Rows rows =
          byKeys
              ? byKeys(table, keys, wanted, values)
              : byQuery(table, keys, wanted, values, order, single);
      // First comes a column that is null only without a match, and then the wanted ones.
      List<HopField> added = Results.added(rows, values.names());
      String found = added.get(0).sql() + " is not null";
      if (drops) {
        rows = rows.then("filter", with("where", found));
      } else if (flow.handlesErrors()) {
        rows = Results.required(flow, rows, found, "No lookup found");
      }
      flow.give(
          Results.joined(
              rows,
              input,
              IntStream.range(0, wanted.size())
                  .mapToObj(at -> wanted.get(at).from(added.get(at + 1), found))
                  .toList()));
    };
  }

  private static String key(String field, String column, Target table, Bindings values) {
    Type type = table.typeOf(column);
    return type == null ? values.stored(field, null) : values.converted(field, type);
  }

  private static Rows byKeys(
      Target table, List<Condition> keys, List<Wanted> wanted, Bindings values) {
    Map<String, String> matched = new LinkedHashMap<>();
    keys.forEach(
        key ->
            matched.put(key(key.field(), key.column(), table, values), table.column(key.column())));
    List<Object> fields = new ArrayList<>();
    Stream.concat(Stream.of(keys.get(0).column()), wanted.stream().map(Wanted::column))
        .forEach(
            column ->
                fields.add(
                    with(
                        "field",
                        table.column(column),
                        "as",
                        Rows.freeName("found_" + fields.size(), values.names()))));
    return Results.typed(
        values
            .rows()
            .then(
                "table-lookup",
                table.database.settings(
                    "table", table.setting(), "keys", matched, "fields", fields, "pick", "first")),
        values.names());
  }

  private static Rows byQuery(
      Target table,
      List<Condition> keys,
      List<Wanted> wanted,
      Bindings values,
      String order,
      boolean single) {
    String columns =
        wanted.stream().map(each -> ", " + table.sql(each.column())).collect(joining());
    String where =
        Condition.where(
            keys, table, (field, column) -> Bindings.mark(key(field, column, table, values)));
    Live sql =
        Live.of(
            "select 1 as is_found" + columns + " from " + table.sql() + where,
            order.isEmpty() ? "" : " order by ",
            HopSql.ofTransform(table.database, values.names()).translate(order, false));
    Map<String, Object> settings =
        table.database.settings(
            "sql",
            sql,
            "single",
            Rdbms.when(single),
            "limit",
            single ? null : 1,
            "number-duplicates",
            true);
    return Results.typed(values.rows().then("table-query", settings), values.names());
  }
}
