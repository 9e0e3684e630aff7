package dev.millrace.hop.databases;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives the columns that a query has added the types that Hop would. */
final class Results {
  private static final int LONG_DIGITS = 18;
  private static final int DOUBLE_DIGITS = 15;

  private Results() {}

  static Rows typed(Rows rows, Collection<String> earlier) {
    return rows.areKnown()
        ? rows.calculate(conversions(rows.nativeFields(), earlier))
        : rows.then("hop-columns", with("except", earlier.isEmpty() ? null : List.copyOf(earlier)));
  }

  /** Returns an expression for each column whose type is another in Hop. */
  static Map<HopField, String> conversions(List<Field> fields, Collection<String> earlier) {
    Map<HopField, String> converted = new LinkedHashMap<>();
    for (Field field : fields) {
      if (earlier.contains(field.name())) {
        continue;
      }
      String value = Sql.name(field.name());
      Integer digits = field.hints().length();
      if (field.type() == Type.DATE) {
        converted.put(new HopField(field.name(), HopType.DATE), "cast(" + value + " as timestamp)");
      } else if (field.type() == Type.INSTANT) {
        converted.put(new HopField(field.name(), HopType.TIMESTAMP), value + " at time zone 'UTC'");
      } else if (field.type() == Type.DECIMAL && digits != null) {
        boolean whole = Objects.equals(field.hints().precision(), 0);
        if (digits <= (whole ? LONG_DIGITS : DOUBLE_DIGITS)) {
          HopType type = whole ? HopType.INTEGER : HopType.NUMBER;
          converted.put(
              new HopField(field.name(), type), "cast(" + value + " as " + type.type() + ")");
        }
      }
    }
    return converted;
  }

  /** Returns the fields that some rows have beyond the earlier ones. */
  static List<HopField> added(Rows rows, Collection<String> earlier) {
    return rows.fields().stream().filter(field -> !earlier.contains(field.name())).toList();
  }

  /** Gives the input's fields, and then some more, each from an expression over the rows. */
  static Rows joined(Rows rows, Rows input, List<Map.Entry<HopField, String>> more) {
    Map<HopField, String> computed = new LinkedHashMap<>();
    Map<HopField, String> kept = new LinkedHashMap<>();
    input.fields().forEach(field -> kept.put(field, field.name()));
    for (Map.Entry<HopField, String> entry : more) {
      HopField field =
          entry
              .getKey()
              .named(
                  Rows.freeName(
                      entry.getKey().name(), kept.keySet().stream().map(HopField::name).toList()));
      String source =
          rows.names().stream()
              .filter(name -> Sql.name(name).equals(entry.getValue()))
              .findFirst()
              .orElse(null);
      if (source == null) {
        source = rows.freeName("result_" + (computed.size() + 1));
        computed.put(field.named(source), entry.getValue());
      }
      kept.put(field, source);
    }
    return rows.calculate(computed).select(kept);
  }

  /** Fails the rows that meet no condition: they go to the error hop, or else end the run. */
  static Rows required(Flow flow, Rows rows, String condition, String message) {
    if (!flow.handlesErrors()) {
      return rows.then("abort", with("where", "not (" + condition + ")", "message", message));
    }
    Rows kept = rows.then("filter", with("where", condition));
    Rows failed = kept.output("rejected").keep(flow.input().names());
    flow.reject(
        failed.calculate(
            Map.of(new HopField(failed.freeName("error"), HopType.STRING), Sql.text(message))));
    return kept;
  }
}
