package dev.millrace.hop.databases;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Store;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.RowHash;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds to each row the id of the table's row with the same values, which it adds if need be. */
@ExtensionOf(point = TransformTranslator.class, name = "combinationlookup")
public final class CombinationLookup implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    traits.connects(options.required("connection"));
    traits.writes(Store.DATABASES);
    traits.copiesAreOne();
    return new Combinations(options);
  }

  private static final class Combinations implements Recipe {
    private final Target.Name name;
    private final List<Writing.Value> keys;
    private final String id;
    private final String method;
    private final String sequence;
    private final String hashColumn;
    private final String timeColumn;
    private final boolean removesKeys;

    Combinations(Options options) {
      options.ignore("commit", "cache_size", "preloadCache", "crcfield");
      name = Target.Name.read(options, "");
      keys =
          options.all("fields/key").stream()
              .map(key -> new Writing.Value(key.required("lookup"), key.required("name")))
              .toList();
      if (keys.isEmpty()) {
        throw new Refusal("it has no keys by which to find rows");
      }
      Options ids = options.child("fields/return");
      ids.ignore("use_autoinc");
      ids.only("creation_method", "tablemax", "autoinc", "sequence");
      id = ids.required("name");
      method = ids.text("creation_method").toLowerCase(Locale.ROOT);
      sequence = options.text("fields/sequence|sequence");
      hashColumn = options.flag("crc") ? options.required("crcfield") : "";
      timeColumn = options.text("fields/return/last_update_field|last_update_field");
      removesKeys = options.flag("replace");
    }

    @Override
    public void build(Flow flow) {
      flow.codeErrors("CBL001");
      Writing writing = new Writing(name, flow);
      Target table = writing.table;
      Bindings values = writing.values;
      Map<String, String> row = new LinkedHashMap<>();
      List<String> conditions = new ArrayList<>();
      if (!hashColumn.isEmpty()) {
        String hash =
            values.of(
                HopType.INTEGER,
                RowHash.of(keys.stream().map(key -> writing.input.field(key.field())).toList()));
        row.put(table.sql(hashColumn), hash);
        conditions.add(table.sql(hashColumn) + " = " + hash);
      }
      for (Writing.Value key : keys) {
        String value = writing.listed(List.of(key));
        row.put(table.sql(key.column()), value);
        conditions.add(table.database.vendor.same(table.sql(key.column()), value));
      }
      if (!timeColumn.isEmpty()) {
        row.put(table.sql(timeColumn), values.of(HopType.DATE, now(table.typeOf(timeColumn))));
      }
      nextId(table).ifPresent(next -> row.put(table.sql(id), next));
      String found = " from " + table.sql() + " where " + String.join(" and ", conditions);
      String insert =
          "insert into %s (%s) select %s%s where not exists (select 1%s)"
              .formatted(
                  table.sql(),
                  String.join(", ", row.keySet()),
                  String.join(", ", row.values()),
                  table.database.vendor.fromNothing(),
                  found);
      String added = Rows.freeName("rows_added", values.names());
      String result = Rows.freeName("found_id", values.names());
      Rows rows =
          writing
              .run(insert, Map.of(added, "inserted"))
              .then(
                  "table-query",
                  table.database.settings(
                      "sql",
                      "select min(%s) as %s%s"
                          .formatted(
                              table.sql(id), table.database.quoted('"' + result + '"'), found),
                      "fields",
                      Map.of(result, Type.INTEGER)));
      // A preview adds nothing, and so has no id for new values.
      rows =
          Results.required(
              flow,
              rows,
              added + " = 0 or " + result + " is not null",
              "the table %s does not keep these values as they are, or makes no id for them"
                  .formatted(table.setting()));
      Map<HopField, String> kept = new LinkedHashMap<>();
      writing.input.fields().forEach(field -> kept.put(field, field.name()));
      Format format = Format.preset(HopType.INTEGER).withSize(10, 0);
      kept.put(new HopField(writing.input.freeName(id), HopType.INTEGER, format), result);
      if (removesKeys) {
        keys.forEach(key -> kept.remove(writing.input.field(key.field())));
      }
      flow.give(rows.select(kept));
    }

    private static String now(@Nullable Type column) {
      String time = "current_timestamp at time zone 'UTC'";
      return column == Type.INSTANT
          ? "current_timestamp"
          : column == Type.DATE ? "cast(" + time + " as date)" : time;
    }

    /**
     * Returns the SQL for a new id, unless the database makes it. Hop falls back on the highest.
     */
    private Optional<String> nextId(Target table) {
      Vendor vendor = table.database.vendor;
      if (method.equals("autoinc") && vendor != Vendor.ORACLE) {
        return Optional.empty();
      } else if (method.equals("sequence") && vendor != Vendor.SQLITE && vendor != Vendor.MYSQL) {
        String query = vendor.nextOf(table.database.qualified(name.schema(), sequence));
        return Optional.of(query.substring("select ".length(), query.lastIndexOf(" as ")));
      }
      return Optional.of(
          "(select coalesce(max(%s), 0) + 1 from %s)".formatted(table.sql(id), table.sql()));
    }
  }
}
