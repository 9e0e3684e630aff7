package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;
import static java.util.stream.Collectors.joining;

import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the version of a dimension that holds for each row.
 *
 * @param openStart whether a version without a start holds from any time
 * @param validates whether, as when Hop loads all of it, versions that are empty or overlap fail
 *     the run
 */
record DimensionSearch(
    DimensionOptions dimension, boolean openStart, boolean validates, boolean allowsEmpty)
    implements TransformTranslator.Recipe {
  @Override
  public void build(Flow flow) {
    Rows input = flow.input();
    Target table = dimension.table().in(flow);
    Bindings values = new Bindings(input, table.database);
    String time =
        dimension.at().isEmpty()
            ? "now() at time zone 'UTC'"
            : input.field(dimension.at()).to(HopType.TIMESTAMP);
    String at = values.of(HopType.TIMESTAMP, time);
    String from = table.sql(dimension.from());
    String sql =
        "select %s from %s where %s and %s and %s < %s order by %s desc"
            .formatted(
                Stream.concat(
                        Stream.of(dimension.id()),
                        dimension.attributes().stream().map(DimensionOptions.Attribute::column))
                    .map(table::sql)
                    .collect(joining(", ")),
                table.sql(),
                dimension.keys().stream()
                    .map(
                        key ->
                            table.sql(key.column())
                                + " = "
                                + values.of(key.field(), table.typeOf(key.column())))
                    .collect(joining(" and ")),
                (openStart ? "(%1$s is null or %1$s <= %2$s)" : "%1$s <= %2$s").formatted(from, at),
                at,
                table.sql(dimension.to()),
                from);
    if (validates) {
      validate(input, table);
    }
    Rows given =
        dimension.at().isEmpty()
            ? values.rows()
            : Results.required(
                flow,
                values.rows(),
                time + " is not null",
                "the date field " + dimension.at() + " is null");
    Rows rows =
        Results.typed(
            given.then(
                "table-query",
                table.database.settings("sql", sql, "limit", 1, "number-duplicates", true)),
            values.names());
    List<HopField> found = Results.added(rows, values.names());
    HopField id = dimension.idOf(flow);
    List<Map.Entry<HopField, String>> added = new ArrayList<>();
    added.add(
        Map.entry(
            id,
            Sql.call(
                "coalesce",
                found.get(0).to(id.type()),
                Sql.constant(dimension.unknown(id, table.database.vendor), id.type().type()))));
    for (DimensionOptions.Attribute each : dimension.attributes()) {
      HopField column = found.get(added.size());
      added.add(
          Map.entry(
              column.named(each.field().isEmpty() ? each.column() : each.field()), column.sql()));
    }
    flow.give(Results.joined(rows, input, added));
  }

  /** Like Hop, it looks only once a row has come. */
  private void validate(Rows input, Target table) {
    String from = table.sql(dimension.from());
    String to = table.sql(dimension.to());
    String keys =
        dimension.keys().stream().map(key -> table.sql(key.column())).collect(joining(", "));
    String sql =
        ("select 1 as fault from (select %1$s as starts, %2$s as ends, lag(%2$s) over (partition by %3$s order by %1$s) as last_ends from %4$s%5$s) versions"
                + " where starts >= ends or starts < last_ends")
            .formatted(
                from,
                to,
                keys,
                table.sql(),
                allowsEmpty
                    ? " where %1$s is null or %2$s is null or %1$s <> %2$s".formatted(from, to)
                    : "");
    input
        .then("limit", with("rows", 1))
        .keep(List.of())
        .then("table-query", table.database.settings("sql", sql, "unmatched", "drop", "limit", 1))
        .then(
            "abort",
            with(
                "message",
                "the table "
                    + table.setting()
                    + " has a version that does not end after its start, or two that overlap"));
  }
}
