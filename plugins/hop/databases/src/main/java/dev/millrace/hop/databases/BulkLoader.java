package dev.millrace.hop.databases;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Copies rows into a table of PostgreSQL. */
@ExtensionOf(point = TransformTranslator.class, name = "pgbulkloader")
public final class BulkLoader implements TransformTranslator {
  private record Mapped(String column, String field, String mask) {}

  @Override
  public Recipe read(Options options, Traits traits) {
    traits.writes(Store.DATABASES);
    Target.Name name = Target.Name.read(options, "");
    traits.connects(name.connection());
    String action = options.text("load_action");
    options.only("db_override");
    options.ignore("delimiter", "enclosure", "stop_on_error", "PsqlPath");
    List<Mapped> mapped = new ArrayList<>();
    for (Options mapping : options.all("mapping")) {
      mapping.only("date_mask", "PASS THROUGH", "DATE", "DATETIME");
      // Hop's file has these two names the wrong way round.
      mapped.add(
          new Mapped(
              mapping.required("stream_name"),
              mapping.required("field_name"),
              mapping.text("date_mask")));
    }
    if (mapped.isEmpty()) {
      throw new Refusal("it has no fields to load");
    }
    return flow -> {
      Writing writing = new Writing(name, flow);
      Map<String, String> columns = new LinkedHashMap<>();
      mapped.forEach(
          each -> columns.put(writing.table.database.stored(each.column()), source(each, writing)));
      boolean truncates = flow.variables().fixed(action).equalsIgnoreCase("truncate");
      flow.give(
          writing.values.without(
              writing
                  .values
                  .rows()
                  .then(
                      "table-output",
                      writing.table.database.settings(
                          "table",
                          writing.table.setting(),
                          "columns",
                          columns,
                          "round",
                          true,
                          "convert-times",
                          true,
                          "mode",
                          truncates ? "replace" : null,
                          "only-if-rows",
                          Rdbms.when(truncates)))
                  .usingOnlyNamedFields()));
    };
  }

  private static String source(Mapped mapped, Writing writing) {
    boolean keepsDay = mapped.mask().equalsIgnoreCase("DATE");
    if (!keepsDay && !writing.input.areKnown()) {
      return mapped.field();
    }
    HopField field = writing.input.field(mapped.field());
    return keepsDay && field.type().isTime()
        ? writing.values.add(field.name(), field.type(), "date_trunc('day', " + field.sql() + ")")
        : field.name();
  }
}
