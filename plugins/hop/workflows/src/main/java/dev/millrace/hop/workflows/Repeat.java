package dev.millrace.hop.workflows;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.call.Reach;
import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.project.Variables;
import dev.millrace.hop.transform.Settings;
import dev.millrace.hop.value.Sql;
import dev.millrace.hop.workflows.calls.Callees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs a file until a variable is set, or the file says so, in a loop of native actions. */
@ExtensionOf(point = ActionTranslator.class, name = "repeat")
public final class Repeat implements Effects.Translator {
  private static final String ENDED = "HOP_REPEAT_ENDED";

  /** Makes this turn of its workflow the last. The workflow itself goes on. */
  @ExtensionOf(point = ActionTranslator.class, name = "endrepeat")
  public static final class EndRepeat implements Effects.Translator {
    @Override
    public List<NativeAction> translate(Options options, Site site, Effects effects) {
      effects.sets(ENDED, Reach.PARENT);
      return List.of(
          new NativeAction(
              "set", Settings.with("parameters", Map.of(ENDED, "Y"), "reach", Reach.PARENT)));
    }
  }

  @Override
  public List<NativeAction> translate(Options options, Site site, Effects effects) {
    Variables variables = site.variables();
    String file = Callees.local(options.required("filename"), variables);
    effects.calls(file);
    boolean isWorkflow = variables.peek(file).endsWith(".hwf");
    String kind = isWorkflow ? "workflow" : "pipeline";
    Callees.checkEngine(kind, options.text("run_configuration"), variables);
    if (options.flag("logfile_enabled")) {
      site.notices().add(options.text("name") + " writes no log file of its own.");
    }
    options.ignore(
        "logfile_base",
        "logfile_extension",
        "logfile_appended",
        "logfile_add_date",
        "logfile_add_time",
        "logfile_add_repetition",
        "logfile_update_interval");
    boolean keeps = options.flag("keep_values");
    String variable = variables.fixed(options.text("variable_name"));
    Map<String, Reach> set = Setters.inside(variables.peekPath(file), site.terms());
    set.forEach(
        (name, reach) -> {
          boolean needed = (keeps && !name.equals(ENDED)) || name.equals(variable);
          if (isWorkflow && needed && reach == Reach.WORKFLOW) {
            throw new Unsupported(
                "a loop that needs the variable "
                    + name
                    + ", which stays in the repeated workflow,",
                "set it for the parent or the root workflow");
          }
        });

    Map<String, Object> first = new LinkedHashMap<>();
    Map<String, Object> later = new LinkedHashMap<>();
    if (!isWorkflow) {
      Callees.withoutDefault(variables.peekPath(file)).forEach(name -> first.put(name, ""));
      later.putAll(first);
      later.keySet().removeIf(name -> keeps && set.containsKey(name));
    }
    for (Options parameter : options.all("parameters/parameter")) {
      String name = parameter.text("name");
      String value = parameter.text("value|field");
      if (name.isEmpty()) {
        continue;
      }
      Object live = variables.live(site.assigned(name, value));
      first.put(Scopes.checked(name), live);
      if (keeps && set.containsKey(name)) {
        continue;
      }
      if (!Collections.disjoint(Variables.namesIn(value), set.keySet())) {
        // Hop takes the value from before the loop.
        throw new Unsupported(
            "giving " + name + " a variable that the loop changes", "keep the variables' values");
      }
      later.put(name, live);
    }

    List<NativeAction> steps = new ArrayList<>();
    List<String> goesOn = new ArrayList<>();
    if (set.containsKey(ENDED)) {
      steps.add(new NativeAction("set", Settings.with("parameters", Map.of(ENDED, "N"))));
      goesOn.add(":" + ENDED + " = 'N'");
    }
    if (!variable.isEmpty()) {
      goesOn.add(isNotSet(variable, options.text("variable_value"), variables));
    }
    options.ignore("variable_value");
    NativeAction test =
        new NativeAction(
            "if",
            Settings.with("condition", goesOn.isEmpty() ? "true" : String.join(" and ", goesOn)));
    String delay = options.text("delay", "0").strip();
    if (Variables.namesIn(delay).isEmpty() && !delay.matches("\\d+")) {
      throw new Refusal("the delay must be a whole number of seconds");
    }
    steps.addAll(
        List.of(
            test,
            run(kind, file, first, site),
            test,
            new NativeAction("wait", Settings.with("for", variables.live(delay + "s")))));
    if (!later.equals(first)) {
      steps.add(run(kind, file, later, site));
    }
    // Either run, test and wait, or test, wait and run with the later values.
    effects.loop = new Effects.Loop(test, 3);
    return steps;
  }

  private static NativeAction run(String kind, String file, Map<String, Object> given, Site site) {
    return new NativeAction(
        kind,
        Settings.with(
            "file",
            site.callee(file),
            "parameters",
            given.isEmpty() ? null : given,
            "inherit",
            true));
  }

  private static String isNotSet(String name, String wanted, Variables variables) {
    String reference = "${" + Scopes.checked(name) + "}";
    String value = variables.expression(reference);
    // A variable that is not set stays as it is written.
    String unset = "%s = '' or %1$s = %s".formatted(value, Sql.text(reference));
    return wanted.isEmpty()
        ? "(" + unset + ")"
        : "(%s or (%s <> '' and lower(%2$s) <> lower(%s)))"
            .formatted(unset, variables.expression(wanted), value);
  }
}
