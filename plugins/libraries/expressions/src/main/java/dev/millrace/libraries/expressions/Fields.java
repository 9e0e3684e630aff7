package dev.millrace.libraries.expressions;

import dev.millrace.api.data.Field;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields that code may name, and those that it has named. */
final class Fields {
  private final Map<String, ExpressionNode.FieldValue> values = new LinkedHashMap<>();
  private final List<Field> fields;
  private final Set<String> used = new HashSet<>();

  Fields(List<Field> fields) {
    this.fields = List.copyOf(fields);
    for (int index = 0; index < fields.size(); index++) {
      Field field = fields.get(index);
      values.put(field.name(), new ExpressionNode.FieldValue(index, field.type()));
    }
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  Set<String> names() {
    return values.keySet();
  }

  @Nullable Term use(String name, Span span) {
    used.add(name);
    ExpressionNode.FieldValue value = values.get(name);
    if (value == null) {
      return null;
    }
    Field.Hints hints = fields.get(value.index()).hints();
    return new Term(value, span)
        .with(hints.guess())
        .asJson(hints.json())
        .asRounded(hints.rounded());
  }

  Set<String> used() {
    return Set.copyOf(used);
  }
}
