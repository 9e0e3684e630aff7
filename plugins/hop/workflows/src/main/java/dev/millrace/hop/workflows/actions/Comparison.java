package dev.millrace.hop.workflows.actions;

import static java.util.stream.Collectors.joining;

import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.value.Conversions;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Sql;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the condition of a simple evaluation. */
final class Comparison {
  private static final Map<String, String> OF_TEXT =
      Map.ofEntries(
          Map.entry("", "%s = %s"),
          Map.entry("equal", "%s = %s"),
          Map.entry("different", "%s <> %s"),
          Map.entry("contains", "contains(%s, %s)"),
          Map.entry("notcontains", "not contains(%s, %s)"),
          Map.entry("startswith", "starts_with(%s, %s)"),
          Map.entry("notstatwith", "not starts_with(%s, %s)"),
          Map.entry("endswith", "ends_with(%s, %s)"),
          Map.entry("notendwith", "not ends_with(%s, %s)"),
          Map.entry("regexp", "hop_matches(%s, %s)"),
          Map.entry("inlist", "%s in (%s)"),
          Map.entry("notinlist", "%s not in (%s)"));

  private static final Map<String, String> OF_AMOUNTS =
      Map.of(
          "",
          "%s = %s",
          "equal",
          "%s = %s",
          "different",
          "%s <> %s",
          "smaller",
          "%s < %s",
          "smallequal",
          "%s <= %s",
          "greater",
          "%s > %s",
          "greaterequal",
          "%s >= %s",
          "between",
          "%s between %s",
          "inlist",
          "%s in (%s)",
          "notinlist",
          "%s not in (%s)");

  /** Parameters to set first, for variables whose names an expression cannot have. */
  final Map<String, Live> aliases = new LinkedHashMap<>();

  private final Options options;
  private final Variables variables;

  Comparison(Options options, Variables variables) {
    this.options = options;
    this.variables = variables;
  }

  /** Returns the expression for text with variables. */
  String text(String written) {
    if (Variables.namesIn(written).stream().allMatch(name -> name.matches("\\w+|Internal\\..*"))) {
      return variables.expression(written);
    }
    String alias = ActionTranslator.ownParameter("VALUE_" + (aliases.size() + 1), options);
    aliases.put(alias, variables.live(written));
    return "concat(:" + alias + ")";
  }

  /** Returns the condition on an expression of text. */
  String of(String value) {
    HopType type =
        options.choice(
            "fieldtype",
            Map.of(
                "",
                HopType.STRING,
                "string",
                HopType.STRING,
                "number",
                HopType.NUMBER,
                "datetime",
                HopType.DATE,
                "boolean",
                HopType.BOOLEAN));
    if (type == HopType.BOOLEAN) {
      String wanted =
          options.choice("successbooleancondition", Map.of("", "", "true", "", "false", "not "));
      return wanted + as(type, value);
    }
    String form =
        type == HopType.STRING
            ? options.choice("successcondition", OF_TEXT)
            : options.choice("successnumbercondition", OF_AMOUNTS);
    String other;
    if (form.contains(" between ")) {
      other =
          as(type, text(options.text("minvalue")))
              + " and "
              + as(type, text(options.text("maxvalue")));
    } else if (form.contains(" in ")) {
      other =
          Stream.of(
                  variables
                      .fixed(options.text("comparevalue"))
                      .replaceFirst(",+$", "")
                      .split(",", -1))
              .map(item -> as(type, Sql.text(item.trim())))
              .collect(joining(", "));
    } else {
      other = as(type, text(options.text("comparevalue")));
    }
    return form.formatted(as(type, value), other);
  }

  private String as(HopType type, String text) {
    if (type == HopType.NUMBER) {
      return text.matches("'-?\\d{1,15}(\\.\\d+)?'")
          ? text.replace("'", "")
          : "cast(trim(" + text + ") as number)";
    }
    Format format =
        type == HopType.DATE
            ? Format.NONE
                .withMask(variables.fixed(options.text("mask", "M/d/yy, h:mm a")))
                .with("lenient", "true")
            : Format.NONE;
    return Conversions.convert(text, HopType.STRING, type, format);
  }
}
