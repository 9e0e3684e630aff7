package dev.millrace.hop.scripts;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.scripts.rhino.Dialect;
import dev.millrace.hop.scripts.rhino.Survey;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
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
        options.text("languageVersion", Dialect.USUAL).strip().toUpperCase(Locale.ROOT);
    Map<String, String> roles = new HashMap<>();
    Map<String, String> tabs = new LinkedHashMap<>();
    for (Options tab : options.all("jsScripts/jsScript")) {
      String text = tab.text("jsScript_script");
      tabs.put(tab.text("jsScript_name"), text);
      roles.put(
          tab.choice(
              "jsScript_type",
              Map.of("0", "script", "", "script", "1", "start", "2", "end", "-1", "none")),
          text);
    }
    roles.remove("none");
    Survey survey = Survey.ofTransform(roles.values(), tabs, version);
    survey.handedOn().forEach(traits::sets);
    List<Result> results = options.all("fields/field").stream().map(Result::read).toList();
    return flow -> {
      String script = roles.get("script");
      if (script == null) {
        throw new Refusal("none of its scripts is marked as the transform script");
      }
      Rows input = flow.input();
      List<String> taken = new ArrayList<>(input.names());
      List<HopField> fields = new ArrayList<>();
      Map<String, Object> declared = new LinkedHashMap<>();
      for (Result result : results) {
        HopField field = result.field(input, taken);
        taken.add(field.name());
        fields.add(field);
        declared.put(
            field.name(),
            field.name().equals(result.variable())
                ? field.type().type()
                : with("type", field.type().type(), "variable", result.variable()));
      }
      List<String> timestamps =
          input.fields().stream()
              .filter(field -> field.type() == HopType.TIMESTAMP)
              .map(HopField::name)
              .toList();
      Map<String, Object> settings =
          with(
              "start",
              roles.get("start"),
              "script",
              script,
              "end",
              roles.get("end"),
              "tabs",
              survey.tabs(),
              "fields",
              declared,
              "timestamps",
              timestamps,
              "variables",
              survey.variables(flow.variables()),
              "version",
              version.equals(Dialect.USUAL) ? null : version);
      settings.values().removeIf(value -> value.equals(Map.of()) || value.equals(List.of()));
      flow.give(input.then("hop-javascript", settings).describe(fields));
    };
  }
}
