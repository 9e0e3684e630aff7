package dev.millrace.hop.fields.choosing;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.fields.Given;
import dev.millrace.hop.fields.JavaText;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Maps the values of a field to others, in its place or in a new field. */
@ExtensionOf(point = TransformTranslator.class, name = "valuemapper")
public final class ValueMapper implements TransformTranslator {
  /** An empty source stands for null. */
  private record Pair(String source, String target, boolean emptyIsNull) {
    String result(HopField field, Variables variables) {
      boolean isText = field.type() == HopType.STRING;
      String value = isText && target.isEmpty() ? "''" : Given.value(target, field, variables);
      return isText && emptyIsNull && (target.isEmpty() || !Variables.namesIn(target).isEmpty())
          ? Sql.call("nullif", value, "''")
          : value;
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    String source = options.text("field_to_use");
    String target = options.text("target_field");
    String fallback = options.text("non_match_default");
    boolean keeps =
        options.flag("keep_original_value_on_non_match", target.isEmpty() && fallback.isEmpty());
    HopType type = HopType.named(options.text("target_type")).orElse(HopType.STRING);
    List<Pair> pairs =
        options.all("fields/field").stream()
            .map(
                field ->
                    new Pair(
                        field.text("source_value"),
                        field.text("target_value"),
                        field.flag("empty_string_equals_null", true)))
            .toList();
    int longest =
        Stream.concat(pairs.stream().map(Pair::target), Stream.of(fallback))
            .mapToInt(String::length)
            .max()
            .orElse(-1);
    Format format =
        type == HopType.STRING ? Format.NONE.withSize(longest, -1) : Format.preset(type);
    return flow -> {
      Sheet sheet = new Sheet(flow.input());
      Sheet.Slot slot = sheet.slot(source);
      HopField key = slot.value();
      HopField plain = new HopField(target.isEmpty() ? key.name() : target, type, Format.NONE);
      String otherwise;
      if (keeps) {
        otherwise = target.isEmpty() && type == HopType.STRING ? JavaText.of(key) : key.to(type);
      } else {
        otherwise = Given.value(fallback, plain, flow.variables());
      }
      String mapped = mapped(key, pairs, plain, otherwise, flow.variables());
      if (target.isEmpty()) {
        sheet.replace(slot, key.type() == type ? key : plain.with(format), mapped);
      } else {
        sheet.add(plain.with(format), mapped);
      }
      flow.give(sheet.rows());
    };
  }

  private static String mapped(
      HopField key, List<Pair> pairs, HopField target, String otherwise, Variables variables) {
    List<Pair> forNull = pairs.stream().filter(pair -> pair.source.isEmpty()).toList();
    if (forNull.size() > 1) {
      throw new Refusal("only one of its source values may be empty");
    }
    // Of two pairs with one source, the later holds.
    Map<String, String> results = new LinkedHashMap<>();
    pairs.stream()
        .filter(pair -> !pair.source.isEmpty())
        .forEach(
            pair ->
                results.put(
                    key.with(Format.NONE).constant(pair.source), pair.result(target, variables)));
    String choice =
        results.isEmpty()
            ? otherwise
            : results.entrySet().stream()
                .map(each -> " when " + each.getKey() + " then " + each.getValue())
                .collect(joining("", "case " + key.sql(), " else " + otherwise + " end"));
    return forNull.isEmpty()
        ? Sql.call("if", key.sql() + " is null", "null", choice)
        : Sql.call("if", key.isNull(), forNull.get(0).result(target, variables), choice);
  }
}
