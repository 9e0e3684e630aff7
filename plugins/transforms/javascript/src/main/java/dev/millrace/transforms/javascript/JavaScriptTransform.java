package dev.millrace.transforms.javascript;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Code;
import dev.millrace.api.settings.CodeLanguage;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.libraries.scripts.ScriptPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Sets fields from a script. */
@TransformType("javascript")
@Doc(
    "Runs JavaScript for each row, to set fields or drop the row. The script is trusted: nothing"
        + " limits its time or memory.")
public final class JavaScriptTransform implements Transform<JavaScriptTransform.Settings> {
  public record Settings(
      @Doc(
              "The script, in strict mode. Fields are variables; `field(name)` and `setField(name,"
                  + " value)` reach those of any name, `parameter(name)` gives a parameter's"
                  + " text, and `drop()` drops the row.")
          @CodeLanguage("javascript")
          Code script,
      @Default("{}")
          @Doc(
              "The fields that the script sets, with their types. An input field of the same name"
                  + " is replaced.")
          Map<String, Type> fields,
      @Default("false")
          @Doc(
              "Whether the script gets `state`, an object that lasts from row to row. The"
                  + " transform then runs in one copy, or has one object for each `partition-by`"
                  + " key.")
          boolean state) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    List<Field> results = new ArrayList<>();
    settings.fields().forEach((name, type) -> results.add(new Field(name, type)));
    CompiledScript program =
        CompiledScript.compile(
            settings.script(), planning.input().fields(), results, settings.state());
    return ScriptPlan.of(
        planning,
        program.used(),
        results,
        settings.state(),
        context -> new Runner(program, context));
  }
}
