package dev.millrace.hop.scripts;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.scripts.loop.ScriptOptions;
import dev.millrace.hop.scripts.rhino.RhinoContext;
import dev.millrace.hop.scripts.rhino.ScriptAnalysis;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Runs JavaScript for each row. Hop's dialect shares too little with the native one to become it.
 */
@ExtensionOf(point = TransformTranslator.class, name = "scriptvaluemod")
public final class ScriptValueMod implements TransformTranslator {
  private record Result(
      String variable, String rename, HopType type, int length, int precision, boolean replaces) {
    static Result read(Options field) {
      return new Result(
          field.required("name"),
          field.text("rename"),
          HopType.named(field.text("type"))
              .orElseThrow(() -> new Refusal("the field " + field.text("name") + " has no type")),
          field.integer("length", -1),
          field.integer("precision", -1),
          field.flag("replace"));
    }

    HopField field(Rows input, Collection<String> taken) {
      String name = rename.isEmpty() ? variable : rename;
      HopField field =
          replaces
              ? input.find(variable).orElseGet(() -> input.field(name))
              : new HopField(Rows.freeName(name, taken), type, Format.preset(type));
      return field.as(type).with(field.format().withSize(length, precision));
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    // Hop no longer reads `compatible`, which its forerunner wrote.
    options.ignore("optimizationLevel", "compatible");
    String version =
        options.text("languageVersion", RhinoContext.USUAL).strip().toUpperCase(Locale.ROOT);
    ScriptOptions scripts =
        ScriptOptions.read(
            options.all("jsScripts/jsScript"), "jsScript_name", "jsScript_type", "jsScript_script");
    ScriptAnalysis analysis =
        ScriptAnalysis.ofTransform(scripts.roles().values(), scripts.tabs(), version);
    analysis.handedOn().forEach(traits::sets);
    List<Result> results = options.all("fields/field").stream().map(Result::read).toList();
    return flow -> {
      if (!scripts.roles().containsKey("script")) {
        throw new Refusal("none of its scripts is marked as the transform script");
      }
      Rows input = flow.input();
      List<String> taken = new ArrayList<>(input.names());
      Map<HopField, String> fields = new LinkedHashMap<>();
      for (Result result : results) {
        HopField field = result.field(input, taken);
        taken.add(field.name());
        fields.put(field, result.variable());
      }
      Map<String, Object> more =
          with(
              "tabs", analysis.tabs(),
              "variables", analysis.variables(flow.variables()),
              "version", version.equals(RhinoContext.USUAL) ? null : version);
      flow.give(scripts.run(input, "hop-javascript", fields, more));
    };
  }
}
