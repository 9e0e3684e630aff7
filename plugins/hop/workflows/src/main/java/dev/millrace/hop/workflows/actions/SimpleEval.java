package dev.millrace.hop.workflows.actions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.action.ResultFiles;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.value.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Compares a variable, a field of the first of the latest rows, or the number of result files. */
@ExtensionOf(point = ActionTranslator.class, name = "simple_eval")
public final class SimpleEval implements ActionTranslator {
  @Override
  public List<NativeAction> translate(Options options, Site site) {
    Comparison comparison = new Comparison(options, site.variables());
    List<NativeAction> steps = new ArrayList<>();
    String condition;
    String found = ActionTranslator.ownParameter("FOUND", options);
    if (options.text("valuetype").equalsIgnoreCase("resultfiles")) {
      steps.add(
          new NativeAction(
              "hop-file-list",
              Settings.with(
                  "list",
                  ResultFiles.list(site.variables()),
                  "measure",
                  "names",
                  "parameter",
                  found)));
      condition = comparison.of("concat(:" + found + ")");
    } else if (options.choice("valuetype", Map.of("", true, "field", true, "variable", false))) {
      steps.add(
          new NativeAction(
              "hop-field",
              Settings.with(
                  "field",
                  site.variables().live(options.required("fieldname")),
                  "parameter",
                  found)));
      condition = comparison.of("concat(:" + found + ")");
    } else {
      String written = options.required("variablename");
      String variable =
          Variables.namesIn(written).isEmpty() ? "${" + written.strip() + "}" : written;
      String value = comparison.text(variable);
      // A variable that is not set stays as it is written.
      condition =
          options.flag("successwhenvarset")
              ? value + " <> " + Sql.text(variable)
              : comparison.of(value);
    }
    // Each of these counts only for some types and conditions.
    options.ignore(
        "fieldname",
        "variablename",
        "successwhenvarset",
        "fieldtype",
        "mask",
        "comparevalue",
        "minvalue",
        "maxvalue",
        "successcondition",
        "successnumbercondition",
        "successbooleancondition");
    if (!comparison.aliases.isEmpty()) {
      steps.add(new NativeAction("set", Settings.with("parameters", comparison.aliases)));
    }
    steps.add(new NativeAction("if", Settings.with("condition", condition)));
    return steps;
  }
}
