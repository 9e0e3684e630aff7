package dev.millrace.hop.scripts;

import static dev.millrace.hop.transform.Settings.with;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sets fields from Java expressions. */
@ExtensionOf(point = TransformTranslator.class, name = "janino")
public final class Janino implements TransformTranslator {
  private record Formula(HopField field, String replaced, JavaCode code) {
    static Formula read(Options formula) {
      HopType type =
          HopType.named(formula.text("value_type"))
              .orElseThrow(() -> new Refusal("the option value_type is empty"));
      Format size =
          Format.preset(type)
              .withSize(
                  formula.integer("value_length", -1), formula.integer("value_precision", -1));
      return new Formula(
          new HopField(formula.required("field_name"), type, size),
          formula.text("replace_field"),
          new JavaCode(formula.required("formula_string")));
    }

    HopField result(Rows input, Collection<String> taken) {
      if (replaced.isEmpty()) {
        return field.named(Rows.freeName(field.name(), taken));
      }
      HopField old = input.field(replaced);
      return field
          .named(old.name())
          .with(old.format().withSize(field.format().length(), field.format().precision()));
    }
  }

  @Override
  public Recipe read(Options options, Traits traits) {
    options.ignore("java_target_version");
    List<Formula> formulas =
        options.all("formula").stream()
            .filter(formula -> !formula.all("*").isEmpty())
            .map(Formula::read)
            .toList();
    return flow -> {
      Rows input = flow.input();
      Map<String, HopField> known = new LinkedHashMap<>();
      input.fields().forEach(field -> known.put(field.name(), field));
      Rows rows = input;
      Map<String, Object> definitions = new LinkedHashMap<>();
      for (Formula formula : formulas) {
        HopField result = formula.result(input, known.keySet());
        if (definitions.containsKey(result.name())) {
          rows = rows.then("java", with("fields", definitions));
          definitions = new LinkedHashMap<>();
        }
        definitions.put(result.name(), formula.code().definition(result.type(), known.values()));
        known.put(result.name(), result);
      }
      flow.give(
          definitions.isEmpty()
              ? rows
              : rows.then("java", with("fields", definitions)).describe(known.values()));
    };
  }
}
