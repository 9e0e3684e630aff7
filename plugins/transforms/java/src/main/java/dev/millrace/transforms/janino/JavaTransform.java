package dev.millrace.transforms.janino;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sets fields from Java code. */
@TransformType("java")
@Doc(
    "Sets fields from Java expressions or statements, which are compiled before the run. The code"
        + " is trusted: it runs with all of the user's rights.")
public final class JavaTransform implements Transform<JavaTransform.Settings> {
  public record Settings(
      @Doc(
              "The fields to set, in order; each can use those before it. An input field of the"
                  + " same name is replaced.")
          Map<String, Definition> fields,
      @Default("false")
          @Doc(
              "Whether the code gets `state`, a map that lasts from row to row. The transform"
                  + " then runs in one copy, or has one map for each `partition-by` key.")
          boolean state) {
    public Settings {
      if (fields.isEmpty()) {
        throw new Refusal("fields", "fields is empty; give at least one field to set");
      }
    }
  }

  public record Definition(
      @Doc("The field's type.") Type type,
      @Doc(
              "An expression, or statements that `return` the value. Fields are variables;"
                  + " `field(\"unit price\")` reads one of any name, and `parameter(\"NAME\")`"
                  + " gives a parameter's text.")
          @CodeLanguage("java")
          Code expression) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    List<Field> known = new ArrayList<>(planning.input().fields());
    List<Field> results = new ArrayList<>();
    List<Compiled> formulas = new ArrayList<>();
    Set<String> used = new HashSet<>();
    settings
        .fields()
        .forEach(
            (name, definition) -> {
              Field field = new Field(name, definition.type());
              Source source = new Source(definition.expression(), field, known, settings.state());
              formulas.add(Compiled.of(source));
              source.used().values().forEach(named -> used.add(named.name()));
              known.add(field);
              results.add(field);
            });
    used.retainAll(planning.input().fields().stream().map(Field::name).toList());
    return ScriptPlan.of(
        planning, used, results, settings.state(), context -> new FieldFormulas(formulas, context));
  }
}
