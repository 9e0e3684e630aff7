package dev.millrace.hop.xml;

import dev.millrace.api.data.Type;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import dev.millrace.hop.value.HopType;
import java.util.LinkedHashMap;
import java.util.Map;

/** Text fields that are added to rows only for the sake of putting them into XML. */
final class TextFields {
  private final Rows input;
  private final Map<HopField, String> added = new LinkedHashMap<>();

  TextFields(Rows input) {
    this.input = input;
  }

  /** Returns the name of a field that has an expression's value. */
  String of(String expression) {
    for (HopField field : input.fields()) {
      if (field.type().type() == Type.TEXT && field.sql().equals(expression)) {
        return field.name();
      }
    }
    String name = input.freeName("hop xml " + (added.size() + 1));
    added.put(new HopField(name, HopType.STRING), expression);
    return name;
  }

  /** Returns the input with those fields. */
  Rows rows() {
    return input.calculate(added);
  }

  Rows dropFrom(Rows rows) {
    return rows.drop(added.keySet().stream().map(HopField::name).toList());
  }
}
