package dev.millrace.hop.fields.calculator;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.value.HopField;
import java.util.List;
import java.util.function.Function;

/**
 * What one calculation reads.
 *
 * @param names those of the fields A, B and C, of which any may be empty
 * @param target the field that it gives
 */
record Inputs(List<String> names, Function<String, HopField> fields, HopField target) {
  HopField a() {
    return field(0);
  }

  HopField b() {
    return field(1);
  }

  HopField c() {
    return field(2);
  }

  boolean hasC() {
    return !names.get(2).isEmpty();
  }

  HopField field(int index) {
    if (names.get(index).isEmpty()) {
      throw new Refusal(
          "the calculation of %s needs a field %s"
              .formatted(Failure.quote(target.name()), "ABC".charAt(index)));
    }
    return fields.apply(names.get(index));
  }
}
