package dev.millrace.hop.scripts.rhino;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionContext;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Handover;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.hop.action.ResultFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptableObject;

/** Tests the value of a script's last statement. */
@ActionType("hop-javascript")
@Doc(
    "Runs JavaScript as an Apache Hop workflow does, for converted files, and tests the value of its last statement. What it gives to `parent_workflow.setVariable` is set for later actions. The script is trusted: it has all of the user's rights.")
public final class ScriptAction implements Action<ScriptAction.Settings> {
  static final List<String> OWN_NAMES = List.of("action", "_action_", "_entry_", "log");
  static final List<String> WORKFLOW_NAMES = List.of("parent_workflow", "parent_job");

  public record Settings(
      @Doc("The script.") String script,
      @Default("{}") @Doc("The values that `getVariable` finds.") Map<String, String> variables,
      @Doc(
              "A parameter to set to `true` or `false`. The action then succeeds with either, so that what the script has set is kept.")
          @Nullable String answer) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    Set<String> set = ScriptAnalysis.ofAction(settings.script()).handedOn().keySet();
    String answer = settings.answer();
    Map<String, Argument> outline = new LinkedHashMap<>();
    Stream.concat(set.stream(), Stream.ofNullable(answer))
        .forEach(name -> outline.put(name, Argument.UNKNOWN));
    planning.willHandOn(new Handover(outline, null));
    Path folder = planning.folder();
    return ActionPlan.test(
        context -> {
          Hosts.Workflow workflow =
              new Hosts.Workflow(Hosts.VariableSpace.thatAreSet(settings.variables()));
          boolean yes = evaluate(settings, workflow, context);
          Map<String, Argument> values = new LinkedHashMap<>();
          set.forEach(
              name -> values.put(name, new Argument(workflow.resolve("${" + name + "}"), folder)));
          if (answer != null) {
            values.put(answer, new Argument(String.valueOf(yes), folder));
          } else if (!yes) {
            return Optional.of("the script's result is false");
          }
          context.handOn(new Handover(values, null));
          return Optional.empty();
        });
  }

  private static boolean evaluate(
      Settings settings, Hosts.Workflow workflow, ActionContext context) {
    try (Context rhino = RhinoContext.open(RhinoContext.USUAL)) {
      ScriptableObject scope = rhino.initStandardObjects();
      Hosts.Logging own =
          new Hosts.Logging(Hosts.VariableSpace.thatAreSet(settings.variables()), context::log);
      OWN_NAMES.forEach(name -> scope.put(name, scope, Context.toObject(own, scope)));
      WORKFLOW_NAMES.forEach(name -> scope.put(name, scope, Context.toObject(workflow, scope)));
      String files = settings.variables().getOrDefault(ResultFiles.NAME, "");
      scope.put(PreviousResult.NAME, scope, Context.toObject(new PreviousResult(files), scope));
      scope.put("is_windows", scope, File.separatorChar == '\\');
      return Context.toBoolean(
          RhinoContext.run(rhino.compileString(settings.script(), "the script", 1, null), scope));
    }
  }
}
