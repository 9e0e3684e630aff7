package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Adjacent;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Gives one row for each run of adjacent rows with equal keys, or adds its aggregates to them. */
@ExtensionOf(point = TransformTranslator.class, name = "groupby")
public final class GroupBy implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    // Hop saves the last two, and never acts on them.
    options.ignore("directory", "prefix", "ignore_aggregate", "field_ignore");
    boolean allRows = options.flag("all_rows");
    boolean atLeastOne = options.flag("give_back_row");
    String lineField = options.text("linenr_fieldname");
    String line = options.flag("add_linenr") ? lineField : "";
    List<String> keys =
        options.all("group/field").stream().map(field -> field.text("name")).toList();
    List<Aggregation> aggregations = Aggregation.readAll(options);
    return flow -> {
      Rows input = flow.input();
      List<HopField> by = keys.stream().map(input::field).toList();
      List<String> run = by.isEmpty() ? List.of() : List.of(input.freeName("hop_run"));
      Groups groups =
          new Groups(
              flow,
              by.isEmpty() ? input : Adjacent.numbered(input, by, run.get(0)),
              run,
              aggregations);
      flow.give(
          allRows ? groups.withEachRow(input.names(), line) : groups.oneRowEach(by, atLeastOne));
    };
  }

  /** The rows, with the field that numbers their groups unless they are all one. */
  private record Groups(Flow flow, Rows rows, List<String> run, List<Aggregation> aggregations) {
    Rows oneRowEach(List<HopField> by, boolean atLeastOne) {
      Summary summary = new Summary(flow, rows, run);
      List<String> names = new ArrayList<>();
      List<HopField> fields = new ArrayList<>();
      for (HopField key : by) {
        HopField field = key.named(take(key.name(), names));
        // Keys that are equal may differ in case, and Hop shows the last.
        summary.add(field.name(), Sql.call("last", key.sql()));
        fields.add(field);
      }
      for (Aggregation aggregation : aggregations) {
        HopField field = aggregation.field(rows, take(aggregation.name(), names), false);
        add(summary, aggregation, field);
        fields.add(field);
      }
      return summary.rows(atLeastOne).keep(names).describe(fields);
    }

    Rows withEachRow(List<String> original, String line) {
      Summary summary = new Summary(flow, rows, run);
      List<String> names = new ArrayList<>(original);
      List<String> summed = new ArrayList<>();
      List<HopField> fields = new ArrayList<>();
      Rows result = rows;
      for (Aggregation aggregation : aggregations) {
        HopField field = aggregation.field(rows, take(aggregation.name(), names), true);
        fields.add(field);
        if (aggregation.runs()) {
          result = running(result, aggregation, field);
        } else {
          add(summary, aggregation, field);
          summed.add(field.name());
        }
      }
      if (!line.isEmpty()) {
        result = window(result, run, Map.of(take(line, names), "row_number()"));
      }
      return (summed.isEmpty()
              ? result
              : summary.attach(result, summary.rows(run.isEmpty()), summed))
          .keep(names)
          .describe(fields);
    }

    private Rows running(Rows before, Aggregation aggregation, HopField field) {
      Aggregation.Steps steps = aggregation.steps(rows, field.name(), flow.variables());
      if (aggregation.kind() != Aggregation.Kind.MOVING_AVG) {
        return window(before, run, steps.calls());
      }
      Keys keys =
          Keys.of(
              before,
              Stream.concat(
                      run.stream().map(Sql::name),
                      Stream.of(rows.field(aggregation.subject()).isNull()))
                  .toList(),
              "hop_key_");
      return window(keys.rows(), keys.names(), steps.calls())
          .calculate(Map.of(field, steps.result()));
    }

    private static Rows window(Rows rows, List<String> by, Map<String, String> fields) {
      return rows.then("window", with("by", by.isEmpty() ? null : by, "fields", fields));
    }

    private static void add(Summary summary, Aggregation aggregation, HopField field) {
      summary.add(aggregation, field);
      if (aggregation.kind() == Aggregation.Kind.COUNT_DISTINCT) {
        summary.zeroIsNull(field);
      }
    }

    private static String take(String wanted, List<String> names) {
      String name = Rows.freeName(wanted, names);
      names.add(name);
      return name;
    }
  }
}
