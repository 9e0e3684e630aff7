package dev.millrace.hop.scripts.rhino;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.call.Caller;
import dev.millrace.api.call.Reach;
import dev.millrace.api.data.Field;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.hop.scripts.loop.ScriptLoop;
import dev.millrace.hop.scripts.loop.ScriptSettings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Settles the fields and the variables. A {@link ScriptLoop} does the work. */
@TransformType("hop-javascript")
@Doc(
    "Runs JavaScript as Apache Hop does, for converted files: not strict, with Hop's functions and Java's classes, and with variables that last from row to row. It runs in one copy. The script is trusted: it has all of the user's rights. For new work, use `javascript`.")
public final class ScriptTransform implements Transform<ScriptTransform.Settings> {
  public record Settings(
      @Inline ScriptSettings scripts,
      @Default("{}") @Doc("Scripts for `LoadScriptFromTab`, by name.") Map<String, String> tabs,
      @Default(RhinoContext.USUAL)
          @Doc("The version of the language: `1.5` to `1.8`, `DEFAULT`, `ES6` or `ECMASCRIPT`.")
          String version) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    ScriptSettings scripts = settings.scripts();
    ScriptAnalysis analysis =
        ScriptAnalysis.ofTransform(scripts.all(), settings.tabs(), settings.version());
    Map<String, Caller.ValueWriter> writers = new LinkedHashMap<>();
    analysis
        .handedOn()
        .forEach(
            (name, scope) ->
                writers.put(name, planning.caller().handOnValue(name, false, reachOf(scope))));
    Input input = planning.input();
    List<Field> outputs = scripts.declare(planning);
    Hosts.VariableSpace pipeline =
        planning.shared(
            ScriptTransform.class,
            Hosts.VariableSpace.class,
            () -> new Hosts.VariableSpace(new ConcurrentHashMap<>()));
    Hosts.VariableSpace.thatAreSet(scripts.variables()).forEach(pipeline.values::putIfAbsent);
    Plan plan =
        Plan.of(
            context -> {
              Map<String, String> handedOn = new HashMap<>();
              try (TransformScope scope = new TransformScope(settings, pipeline, handedOn)) {
                new ScriptLoop(scripts, input, outputs, scope, scope, context).run();
              }
              for (Map.Entry<String, Caller.ValueWriter> writer : writers.entrySet()) {
                String value = handedOn.get(writer.getKey());
                if (value != null) {
                  writer.getValue().set(value, context);
                }
              }
            });
    return writers.isEmpty() && !analysis.sharesVariables() ? plan : plan.writing();
  }

  private static Reach reachOf(String scope) {
    return switch (scope) {
      case "PARENT_WORKFLOW" -> Reach.WORKFLOW;
      case "GP_WORKFLOW" -> Reach.PARENT;
      default -> Reach.ROOT;
    };
  }
}
