package dev.millrace.hop.reshaping;

import dev.millrace.api.ExtensionOf;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.Map;

/** Numbers rows, and starts again whenever some fields change. */
@ExtensionOf(point = TransformTranslator.class, name = "fieldschangesequence")
public final class FieldsChangeSequence implements TransformTranslator {
  @Override
  public Recipe read(Options options, Traits traits) {
    List<String> watched =
        options.all("fields/field").stream().map(field -> field.required("name")).toList();
    String name = options.text("resultfieldName");
    String start = options.text("start");
    String increment = options.text("increment");
    return flow -> {
      Rows input = flow.input();
      List<HopField> keys =
          watched.isEmpty() ? input.fields() : watched.stream().map(input::field).toList();
      if (name.isEmpty()) {
        flow.give(input);
        return;
      }
      HopField result =
          new HopField(
              input.freeName(name),
              HopType.INTEGER,
              Format.preset(HopType.INTEGER).withSize(10, 0));
      long first = flow.variables().fixedNumber(start, 1);
      long step = flow.variables().fixedNumber(increment, 1);
      Rows numbered = Runs.window(input, keys, Map.of(result, "row_number()"));
      flow.give(
          first == 1 && step == 1
              ? numbered
              : numbered.calculate(
                  Map.of(result, "%s + (%s - 1) * %s".formatted(first, result.sql(), step))));
    };
  }
}
