package dev.millrace.hop.databases;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.Map;

/** Numbers rows from a sequence of a database. It takes the options of Hop's Add sequence. */
@ExtensionOf(point = TransformTranslator.class, name = "sequence-database")
public final class DatabaseSequence implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    String field = options.required("valuename");
    String connection = options.required("connection");
    String schema = options.text("schema");
    String sequence = options.required("seqname");
    options.ignore(
        "use_database", "use_counter", "counter_name", "start_at", "increment_by", "max_value");
    return flow -> {
      Rows input = flow.input();
      Rdbms database = new Rdbms(connection, flow.site());
      Rows rows =
          input.then(
              "table-query",
              database.settings(
                  "sql",
                  database.vendor.nextOf(database.qualified(schema, sequence)),
                  "number-duplicates",
                  true));
      HopField next = Results.added(rows, input.names()).get(0);
      flow.give(
          Results.joined(
              rows,
              input,
              List.of(Map.entry(new HopField(field, HopType.INTEGER), next.to(HopType.INTEGER)))));
    };
  }
}
