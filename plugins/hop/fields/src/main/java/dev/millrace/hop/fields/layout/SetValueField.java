package dev.millrace.hop.fields.layout;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.fields.Sheet;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Traits;
import dev.millrace.hop.transform.TransformTranslator;
import dev.millrace.hop.value.HopField;
import java.util.List;

/** Gives fields the values of others. */
@ExtensionOf(point = TransformTranslator.class, name = "setvaluefield")
public final class SetValueField implements TransformTranslator {
  private record Copy(String target, String source) {}

  @Override
  public Recipe read(Options options, Traits traits) {
    List<Copy> copies =
        options.all("fields/field").stream()
            .map(field -> new Copy(field.text("name"), field.text("replaceby")))
            .toList();
    return flow -> {
      Sheet sheet = new Sheet(flow.input());
      for (Copy copy : copies) {
        Sheet.Slot target = sheet.slot(flow.variables().fixed(copy.target));
        HopField source = sheet.slot(flow.variables().fixed(copy.source)).value();
        if (source.type().type() != target.field().type().type()) {
          throw new Refusal(
              "the fields %s and %s differ in type; convert one first"
                  .formatted(Failure.quote(copy.target), Failure.quote(copy.source)));
        }
        sheet.replace(target, source.sql());
      }
      flow.give(sheet.rows());
    };
  }
}
