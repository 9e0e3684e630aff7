package dev.millrace.hop.scripts.languages;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.scripts.loop.ScriptOptions;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Runs JavaScript or Groovy for each row, or once if no hop leads to it. */
@ExtensionOf(point = TransformTranslator.class, name = "superscript")
public final class SuperScript implements TransformTranslator {
  private record Result(
      String variable, String rename, HopField field, boolean replaces, boolean isLastValue) {
    static Result read(Options options) {
      String name = options.required("name");
      HopType type =
          HopType.named(options.text("type"))
              .orElseThrow(() -> new Refusal("the field " + name + " has no type"));
      Format format =
          Format.preset(type)
              .withSize(options.integer("length", -1), options.integer("precision", -1));
      return new Result(
          name,
          options.text("rename", name),
          new HopField(name, type, format),
          options.flag("replace"),
          options.flag("scriptResult"));
    }

    /** Hop heeds the new name only in a field that replaces another. */
    HopField in(Rows input, List<String> taken) {
      if (replaces && !rename.equalsIgnoreCase(variable) && input.find(variable).isPresent()) {
        throw new Unsupported("renaming the field " + variable + " as it is replaced");
      }
      return field.named(replaces ? input.field(rename).name() : Rows.freeName(variable, taken));
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    String written = options.required("scriptLanguage");
    String language =
        switch (written.toLowerCase(Locale.ROOT)) {
          case "ecmascript", "javascript", "js", "graal.js" -> "javascript";
          case "groovy" -> "groovy";
          default -> throw new Unsupported("a script in " + written, "use JavaScript or Groovy");
        };
    ScriptOptions scripts =
        ScriptOptions.read(options.all("scripts/script"), "scriptName", "scriptType", "scriptBody");
    String code = String.join("\n", scripts.roles().values());
    Map<String, String> constants = new TreeMap<>(scripts.tabs());
    constants
        .keySet()
        .removeIf(
            name -> !Pattern.compile("\\b" + Pattern.quote(name) + "\\b").matcher(code).find());
    Set<String> variables = ScriptText.variablesIn(code);
    if (code.contains("pipelineName")) {
      variables.add(LanguageTransform.PIPELINE_NAME);
    }
    List<Result> results = options.all("fields/field").stream().map(Result::read).toList();
    return flow -> {
      Rows input =
          flow.hasInput()
              ? flow.input()
              : flow.source("generate", with("rows", 1, "fields", with("none", "")))
                  .keep(List.of());
      List<String> taken = new ArrayList<>(input.names());
      Map<HopField, String> fields = new LinkedHashMap<>();
      for (Result result : results) {
        HopField field = result.in(input, taken);
        taken.add(field.name());
        fields.put(field, result.isLastValue() ? "" : result.variable());
      }
      Map<String, Object> values = new LinkedHashMap<>();
      variables.forEach(name -> values.put(name, flow.variables().live("${" + name + "}")));
      if (code.contains("transformName")) {
        constants.put("transformName", flow.name());
      }
      Map<String, Object> more =
          with("language", language, "constants", new TreeMap<>(constants), "variables", values);
      flow.codeErrors("SCR-001");
      flow.give(scripts.run(input, "hop-script", fields, more));
    };
  }
}
