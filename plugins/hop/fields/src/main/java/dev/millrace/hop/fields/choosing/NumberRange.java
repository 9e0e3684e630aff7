package dev.millrace.hop.fields.choosing;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.List;

/** Names the ranges that a number is in, with commas between them. */
@ExtensionOf(point = TransformTranslator.class, name = "numberrange")
public final class NumberRange implements TransformTranslator {
  private record Rule(String lower, String upper, String name) {
    String nameIfHolds(String number) {
      return "if(%s >= %s and %s < %s, %s, null)"
          .formatted(
              number,
              bound(lower, -Double.MAX_VALUE),
              number,
              bound(upper, Double.MAX_VALUE),
              Sql.text(name));
    }

    private static String bound(String text, double open) {
      try {
        double bound = text.isEmpty() ? open : Double.parseDouble(text);
        return Double.isFinite(bound) ? Double.toString(bound) : Sql.constant(bound, Type.NUMBER);
      } catch (NumberFormatException e) {
        throw new Refusal("the bound " + Failure.quote(text) + " is not a number");
      }
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    String source = options.text("inputField");
    HopField target =
        new HopField(options.text("outputField"), HopType.STRING, Format.NONE.withSize(255, -1));
    String fallback = options.text("fallBackValue");
    List<Rule> rules =
        options.all("rules/rule").stream()
            .map(
                rule ->
                    new Rule(
                        rule.text("lower_bound"), rule.text("upper_bound"), rule.text("value")))
            .filter(rule -> !rule.name.isEmpty())
            .toList();
    return flow -> {
      Sheet sheet = new Sheet(flow.input());
      String number = sheet.slot(source).value().to(HopType.NUMBER);
      String otherwise = target.constant(fallback);
      String names = rules.stream().map(rule -> rule.nameIfHolds(number)).collect(joining(", "));
      sheet.add(
          target,
          rules.isEmpty()
              ? otherwise
              : "coalesce(nullif(concat_ws(',', %s), ''), %s)".formatted(names, otherwise));
      flow.codeErrors("NumberRange001");
      flow.give(sheet.rows());
    };
  }
}
