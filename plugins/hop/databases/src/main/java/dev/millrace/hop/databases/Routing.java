package dev.millrace.hop.databases;

import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.Optional;

/**
 * How a Table output takes its table's name from each row.
 *
 * @param pattern the table, with a {@code *} for what the row gives
 * @param format of the date that ends the name; empty if the field is the whole name
 * @param stores whether the field is written with the others
 */
record Routing(Target.Name pattern, String field, String format, boolean stores) {
  static Optional<Routing> read(Options options) {
    boolean named = options.flag("tablename_in_field");
    boolean partitions = options.flag("partitioning_enabled");
    boolean daily = options.flag("partitioning_daily");
    boolean monthly = options.flag("partitioning_monthly");
    boolean stores = options.flag("tablename_in_table");
    options.ignore("partitioning_field", "tablename_field");
    if (named) {
      options.ignore("table");
      Target.Name any =
          new Target.Name(options.required("connection"), options.text("schema"), "*");
      return Optional.of(new Routing(any, options.required("tablename_field"), "", stores));
    }
    if (!partitions) {
      return Optional.empty();
    }
    if (!daily && !monthly) {
      throw new Refusal("partitioning needs partitioning_daily or partitioning_monthly");
    }
    Target.Name name = Target.Name.read(options, "");
    return Optional.of(
        new Routing(
            new Target.Name(name.connection(), name.schema(), name.table() + "_*"),
            options.required("partitioning_field"),
            daily ? "%Y%m%d" : "%Y%m",
            true));
  }

  HopField source(Flow flow) {
    return flow.input().field(flow.variables().fixed(field));
  }

  /** Returns the native field whose value stands for the {@code *}. */
  String tableField(Flow flow, Bindings values) {
    HopField source = source(flow);
    if (format.isEmpty()) {
      return source.type() == HopType.STRING
          ? source.name()
          : values.add("table", HopType.STRING, source.asText());
    }
    if (!source.type().isTime()) {
      throw new Refusal("the partitioning field \"" + source.name() + "\" is not a date");
    }
    return values.add(
        "table", HopType.STRING, Sql.call("strftime", source.sql(), Sql.text(format)));
  }
}
