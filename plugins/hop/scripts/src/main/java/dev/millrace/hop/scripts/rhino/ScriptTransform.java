package dev.millrace.hop.scripts.rhino;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.call.Caller;
import dev.millrace.api.call.Reach;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Shorthand;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptableObject;

/** Settles the fields and the variables. A {@link ScriptRun} does the work. */
@TransformType("hop-javascript")
@Doc(
    "Runs JavaScript as Apache Hop does, for converted files: not strict, with Hop's functions and Java's classes, and with variables that last from row to row. It runs in one copy. The script is trusted: it has all of the user's rights. For new work, use `javascript`.")
public final class ScriptTransform implements Transform<ScriptTransform.Settings> {
  public record Settings(
      @Doc("The script for each row.") String script,
      @Default("") @Doc("A script that runs before that of the first row.") String start,
      @Default("") @Doc("A script that runs after the last row, if there was one.") String end,
      @Default("{}") @Doc("Scripts for `LoadScriptFromTab`, by name.") Map<String, String> tabs,
      @Default("{}")
          @Doc("The fields that the script sets. An input field of the same name is replaced.")
          Map<String, Result> fields,
      @Default("[]")
          @Doc(
              "The input fields that the script gets as `java.sql.Timestamp`, and not as `java.util.Date`.")
          List<String> timestamps,
      @Default("{}") @Doc("The values that `getVariable` finds.") Map<String, String> variables,
      @Default(Dialect.USUAL)
          @Doc("The version of the language: `1.5` to `1.8`, `DEFAULT`, `ES6` or `ECMASCRIPT`.")
          String version) {}

  public record Result(
      @Shorthand @Doc("The field's type. A time is a `timestamp`.") Type type,
      @Doc("The script's variable that holds the value. Without it, the one with the field's name.")
          @Nullable String variable) {
    public Result {
      if (type == Type.DATE || type == Type.INSTANT) {
        throw new Refusal(
            "type", "a script's times are timestamps; write timestamp, and convert it with select");
      }
    }
  }

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Survey survey =
        Survey.ofTransform(
            List.of(settings.script(), settings.start(), settings.end()),
            settings.tabs(),
            settings.version());
    Map<String, Caller.ValueWriter> writers = new LinkedHashMap<>();
    survey
        .handedOn()
        .forEach(
            (name, scope) ->
                writers.put(name, planning.caller().handOnValue(name, false, reachOf(scope))));
    Input input = planning.input();
    List<Field> outputs = declare(settings.fields(), planning);
    Hosts.Space pipeline =
        planning.shared(
            ScriptTransform.class,
            Hosts.Space.class,
            () -> new Hosts.Space(new ConcurrentHashMap<>()));
    Hosts.Space.thatAreSet(settings.variables()).forEach(pipeline.values::putIfAbsent);
    Plan plan =
        Plan.of(
            context -> {
              Map<String, String> handedOn = new HashMap<>();
              try (Context rhino = Dialect.open(settings.version())) {
                ScriptableObject scope = TransformScope.open(rhino, settings, pipeline, handedOn);
                new ScriptRun(settings, survey.uses("row"), input, outputs, scope, context).run();
              }
              for (Map.Entry<String, Caller.ValueWriter> writer : writers.entrySet()) {
                String value = handedOn.get(writer.getKey());
                if (value != null) {
                  writer.getValue().set(value, context);
                }
              }
            });
    return writers.isEmpty() && !survey.sharesVariables() ? plan : plan.writing();
  }

  /** Adds or replaces the fields that a script sets, and returns all of the output's. */
  public static List<Field> declare(Map<String, Result> fields, Planning planning) {
    Input input = planning.input();
    Output output = planning.output();
    fields.forEach(
        (name, result) -> {
          if (input.fields().stream().anyMatch(field -> field.name().equals(name))) {
            output.replace(name, result.type().javaClass());
          } else {
            output.add(new Field(name, result.type()));
          }
        });
    return List.copyOf(output.fields());
  }

  private static Reach reachOf(String scope) {
    return switch (scope) {
      case "PARENT_WORKFLOW" -> Reach.WORKFLOW;
      case "GP_WORKFLOW" -> Reach.PARENT;
      default -> Reach.ROOT;
    };
  }
}
