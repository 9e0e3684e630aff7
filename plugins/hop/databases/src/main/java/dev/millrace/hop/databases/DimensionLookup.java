package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a slowly changing dimension, or finds rows' versions in one. */
@ExtensionOf(point = TransformTranslator.class, name = "dimensionlookup")
public final class DimensionLookup implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    boolean updates = options.flag("update");
    if (updates) {
      traits.writes(Store.DATABASES);
    }
    DimensionOptions dimension = DimensionOptions.read(options, updates);
    traits.connects(dimension.table().connection());
    if (dimension.keys().isEmpty()) {
      throw new Refusal("it has no keys by which to find rows");
    }
    boolean preloads = options.flag("preload_cache");
    boolean allowsEmpty = options.flag("ignore_zero_length_validity");
    boolean addsUnknown = !options.flag("unknown_row_check_disabled");
    String beginning =
        String.format(Locale.ROOT, "%04d-01-01T00:00:00", options.integer("min_year", 1900));
    String end =
        String.format(Locale.ROOT, "%04d-12-31T23:59:59.999", options.integer("max_year", 2199));
    String start =
        options.flag("use_start_date_alternative")
            ? options.text("start_date_alternative", "none")
            : "none";
    String startField = options.text("start_date_field_name");
    options.ignore("commit", "useBatch", "cache_size", "start_date_alternative");
    if (!updates) {
      return new DimensionSearch(
          dimension, start.matches("null|column_value") || preloads, preloads, allowsEmpty);
    }
    boolean startsAtRow =
        start.equals("sysdate")
            || (start.equals("pipeline_start") && dimension.at().isEmpty())
            || (start.equals("column_value")
                && !startField.isEmpty()
                && startField.equalsIgnoreCase(dimension.at()));
    if (!start.equals("none") && !startsAtRow) {
      throw new Unsupported(
          "a start date (" + start + ") other than the date at which the row is looked up",
          "name the same field for both");
    }
    return flow -> {
      flow.codeErrors("ISU001");
      update(flow, dimension, startsAtRow ? null : beginning, end, addsUnknown);
    };
  }

  private static void update(
      Flow flow,
      DimensionOptions dimension,
      @Nullable String beginning,
      String end,
      boolean addsUnknown) {
    Rows input = flow.input();
    Target table = dimension.table().in(flow);
    Rdbms database = table.database;
    Bindings values = new Bindings(input, database);
    Map<String, String> keys = new LinkedHashMap<>();
    dimension
        .keys()
        .forEach(
            key ->
                keys.put(
                    table.column(key.column()),
                    values.stored(
                        key.field(), table.typeFor(input.field(key.field()), key.column()))));
    Map<String, Map<String, String>> filled = new LinkedHashMap<>();
    Map<String, List<String>> marked = new LinkedHashMap<>();
    for (DimensionOptions.Attribute each : dimension.attributes()) {
      if (each.role().matches("history|overwrite.*")) {
        filled
            .computeIfAbsent(each.role(), absent -> new LinkedHashMap<>())
            .put(
                table.column(each.column()),
                values.stored(
                    each.field(), table.typeFor(input.field(each.field()), each.column())));
      } else {
        (each.role().equals("stamped")
                ? List.of("inserted-at", "updated-at")
                : List.of(each.role()))
            .forEach(
                role ->
                    marked
                        .computeIfAbsent(role, absent -> new ArrayList<>())
                        .add(table.column(each.column())));
      }
    }
    HopField id = dimension.idOf(flow).named(input.freeName(dimension.idName()));
    Object unknown = addsUnknown ? dimension.unknown(id, database.vendor) : null;
    Map<String, Object> ids =
        with(
            "column",
            table.column(dimension.id()),
            "as",
            id.name(),
            "unknown",
            unknown == null ? null : id.type().type().print(unknown));
    ids.putAll(
        switch (dimension.method()) {
          case "autoinc" -> with("from", "database");
          case "uuid" -> with("from", "uuid");
          case "field" ->
              with("field", input.field(flow.variables().fixed(dimension.idField())).name());
          case "sequence" ->
              with(
                  "sql",
                  database.vendor.nextOf(
                      database.qualified(dimension.table().schema(), dimension.sequence())));
          default -> Map.<String, Object>of();
        });
    Map<String, Object> settings =
        database.settings(
            "table",
            table.setting(),
            "keys",
            keys,
            "id",
            ids,
            "at",
            dimension.at().isEmpty() ? null : values.converted(dimension.at(), Type.TIMESTAMP),
            "valid-from",
            table.column(dimension.from()),
            "valid-to",
            table.column(dimension.to()),
            "beginning",
            beginning,
            "end",
            end,
            "version",
            dimension.version().isEmpty() ? null : table.column(dimension.version()),
            "round",
            true,
            "empty-as-null",
            true,
            "as-they-come",
            true);
    settings.putAll(filled);
    settings.putAll(marked);
    flow.give(values.without(values.rows().then("dimension", settings).describe(List.of(id))));
  }
}
