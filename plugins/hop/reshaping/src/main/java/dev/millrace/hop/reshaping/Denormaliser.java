package dev.millrace.hop.reshaping;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Adjacent;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns each run of rows into one, with a field for each listed key. Its other fields are those of
 * the run's last row.
 */
@ExtensionOf(point = TransformTranslator.class, name = "denormaliser")
public final class Denormaliser implements TransformTranslator {
  private static final List<String> NULL_RULES =
      List.of("HOP_AGGREGATION_ALL_NULLS_ARE_ZERO", "HOP_AGGREGATION_MIN_NULL_IS_VALUED");

  private enum Aggregation {
    LAST,
    SUM,
    AVERAGE,
    MIN,
    MAX,
    COUNT_ALL,
    CONCAT_COMMA
  }

  /**
   * One new field.
   *
   * @param mask for text that becomes a date; Hop uses no other part of a target's format
   */
  private record Target(
      String source,
      String key,
      String name,
      Optional<HopType> type,
      int length,
      int precision,
      String mask,
      Aggregation aggregation) {
    static Target read(Options field) {
      field.ignore(
          "target_decimal_symbol",
          "target_grouping_symbol",
          "target_currency_symbol",
          "target_null_string");
      Map<String, Aggregation> words =
          new HashMap<>(Map.of("", Aggregation.LAST, "-", Aggregation.LAST));
      Stream.of(Aggregation.values()).forEach(each -> words.put(each.name(), each));
      return new Target(
          field.required("field_name"),
          field.text("key_value"),
          field.required("target_name"),
          HopType.named(field.text("target_type")),
          field.integer("target_length", -1),
          field.integer("target_precision", -1),
          field.text("target_format"),
          field.choice("target_aggregation_type", words));
    }

    String value(HopField from, HopType to) {
      return (to.isTime() && !mask.isEmpty() ? from.with(from.format().withMask(mask)) : from)
          .to(to);
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    String key = options.required("key_field");
    List<String> group =
        options.all("group/field").stream().map(field -> field.required("name")).toList();
    List<Target> targets = options.all("fields/field").stream().map(Target::read).toList();
    return flow -> {
      Variables variables = flow.variables();
      for (String rule : NULL_RULES) {
        if (variables.peek("${" + rule + "}").matches("(?i)y|yes|true")) {
          throw new Unsupported("the variable " + rule);
        }
      }
      Rows input = flow.input();
      flow.give(
          denormalised(
              input,
              input.field(key),
              group.stream().map(input::field).toList(),
              targets,
              variables));
    };
  }

  private static Rows denormalised(
      Rows input, HopField key, List<HopField> group, List<Target> targets, Variables variables) {
    String run = input.freeName("hop_run");
    String last = input.freeName("hop_last");
    List<HopField> kept = new ArrayList<>(input.fields());
    kept.remove(key);
    targets.forEach(target -> kept.remove(input.field(target.source())));
    Map<String, String> aggregates = new LinkedHashMap<>();
    kept.forEach(field -> aggregates.put(field.name(), Sql.call("last", field.sql())));
    Map<HopField, String> finishes = new LinkedHashMap<>();
    String keyText =
        "nullif("
            + (key.type() == HopType.BIGNUMBER ? key : key.with(Format.NONE)).asText()
            + ", '')";
    for (Target target : targets) {
      HopField source = input.field(target.source());
      HopType type = target.type().orElse(source.type());
      HopField field =
          new HopField(
              Rows.freeName(target.name(), aggregates.keySet()),
              type,
              Format.preset(type).withSize(target.length(), target.precision()));
      String matches = keyText + " = " + variables.expression(target.key());
      aggregates.put(field.name(), aggregate(target, source, type, matches, last));
      kept.add(field);
      if (target.aggregation() == Aggregation.COUNT_ALL && type != HopType.INTEGER) {
        finishes.put(field, new HopField(field.name(), HopType.INTEGER).to(type));
      } else if (target.aggregation() == Aggregation.AVERAGE && type == HopType.INTEGER) {
        finishes.put(field, "cast(trunc(" + field.sql() + ") as integer)");
      }
    }
    Rows rows = Adjacent.numbered(input, group, run);
    if (targets.stream().anyMatch(target -> target.aggregation() == Aggregation.LAST)) {
      rows =
          rows.then(
              "window",
              with("by", List.of(run, key.name()), "fields", Map.of(last, "lead(false, 1, true)")));
    }
    return rows.then("group", with("by", List.of(run), "aggregates", aggregates))
        .calculate(finishes)
        .drop(List.of(run))
        .describe(kept);
  }

  private static String aggregate(
      Target target, HopField source, HopType type, String matches, String last) {
    if (target.aggregation() == Aggregation.COUNT_ALL) {
      return "count(case when " + matches + " then 1 end)";
    } else if (type == HopType.INTERNET_ADDRESS
        && List.of(Aggregation.MIN, Aggregation.MAX).contains(target.aggregation())) {
      throw new Unsupported("the least or greatest Internet Address");
    }
    String value =
        "case when %s%s then %s end"
            .formatted(
                matches,
                target.aggregation() == Aggregation.LAST ? " and " + last : "",
                target.value(source, type));
    return switch (target.aggregation()) {
      case SUM -> Sql.call("sum", value);
      case AVERAGE ->
          Sql.call("avg", type == HopType.INTEGER ? "cast(" + value + " as decimal)" : value);
      case MIN -> Sql.call("min", value);
      case CONCAT_COMMA -> Sql.call("string_agg", value);
      default -> Sql.call("max", value);
    };
  }
}
