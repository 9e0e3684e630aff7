package dev.millrace.hop.rows;

import static dev.millrace.hop.transform.Settings.with;
import static java.util.stream.Collectors.joining;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sends each row to the targets of its value, or else to the default one. */
@ExtensionOf(point = TransformTranslator.class, name = "switchcase")
public final class SwitchCase implements TransformTranslator {
  private record Case(String value, String target) {}

  @Override
  public Recipe read(Options options, Traits traits) {
    HopField declared =
        new HopField(
            options.text("fieldname"),
            HopType.named(options.text("case_value_type")).orElse(HopType.STRING),
            Format.NONE
                .withMask(options.text("case_value_format"))
                .with("decimal", options.text("case_value_decimal"))
                .with("group", options.text("case_value_group")));
    boolean contains = options.flag("use_contains");
    String fallback = traits.sendsTo(options.text("default_target_transform|default_target_step"));
    List<Case> cases =
        options.all("cases/case").stream()
            .map(
                each ->
                    new Case(
                        each.text("value"),
                        traits.sendsTo(each.text("target_transform|target_step"))))
            .toList();
    return flow -> {
      Rows input = flow.input();
      Map<String, Set<String>> tests = new LinkedHashMap<>();
      for (Case each : cases) {
        tests
            .computeIfAbsent(
                test(input.field(declared.name()), declared, each.value(), contains),
                absent -> new LinkedHashSet<>())
            .add(each.target());
      }
      route(
          flow,
          input,
          conditions(tests, fallback, contains),
          fallback,
          tests.values().stream().allMatch(targets -> targets.size() == 1));
    };
  }

  private static String test(HopField field, HopField declared, String value, boolean contains) {
    String subject = field.to(declared.type());
    if (value.isBlank()) {
      return (Keys.isText(declared) ? Sql.call("nullif", subject, "''") : subject) + " is null";
    } else if (contains && !Keys.isText(declared)) {
      throw new Refusal(
          "only text can contain a case's value; set the type of the values to String");
    }
    return contains
        ? Sql.call("contains", subject, Sql.text(value))
        : subject + " = " + declared.constant(value);
  }

  /** Returns a condition for each target of a case. Of tests that overlap, the first counts. */
  private static Map<String, String> conditions(
      Map<String, Set<String>> tests, String fallback, boolean overlap) {
    Map<String, String> conditions = new LinkedHashMap<>();
    for (String target : tests.values().stream().flatMap(Set::stream).distinct().toList()) {
      conditions.put(
          target,
          overlap || target.equals(fallback)
              ? tests.entrySet().stream()
                  .map(
                      test -> "when " + test.getKey() + " then " + test.getValue().contains(target))
                  .collect(joining(" ", "case ", " else " + target.equals(fallback) + " end"))
              : tests.entrySet().stream()
                  .filter(test -> test.getValue().contains(target))
                  .map(Map.Entry::getKey)
                  .collect(joining(" or ")));
    }
    return conditions;
  }

  private static void route(
      Flow flow, Rows input, Map<String, String> conditions, String fallback, boolean exclusive) {
    Rows rest = input;
    if (!exclusive) {
      conditions.forEach(
          (target, condition) -> flow.give(target, input.then("filter", with("where", condition))));
      rest =
          input
              .then("filter", with("where", String.join(" or ", conditions.values())))
              .output("rejected");
    } else if (!conditions.isEmpty()) {
      List<String> targets = List.copyOf(conditions.keySet());
      Map<String, String> outputs = new LinkedHashMap<>();
      targets.forEach(target -> outputs.put(outputFor(target, targets), conditions.get(target)));
      rest = input.then("switch", with("cases", outputs));
      for (String target : targets) {
        flow.give(target, rest.output(outputFor(target, targets)));
      }
    }
    if (!conditions.containsKey(fallback)) {
      flow.give(fallback, rest);
    }
  }

  private static String outputFor(String target, List<String> targets) {
    return target.matches("(?!main$|errors$|case \\d)[\\p{L}\\p{N}_][\\p{L}\\p{N}_ -]*")
        ? target
        : "case " + (targets.indexOf(target) + 1);
  }
}
