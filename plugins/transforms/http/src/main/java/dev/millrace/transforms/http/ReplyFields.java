package dev.millrace.transforms.http;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Output;
import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.ValueSettings;
import dev.millrace.libraries.json.JsonField;
import dev.millrace.libraries.json.JsonFields;
import dev.millrace.libraries.json.JsonType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields that replies add to their rows: those of {@code fields}, the status, and the body. */
final class ReplyFields {
  final HttpTransform.Settings settings;
  final @Nullable JsonFields values;

  /** Picks out the part of a batch's reply that has the values. */
  final @Nullable JsonFields items;

  final List<Field> added = new ArrayList<>();

  ReplyFields(HttpTransform.Settings settings) {
    this.settings = settings;
    values =
        settings.fields().isEmpty() ? null : JsonFields.of(settings.fields(), ValueSettings.NONE);
    JsonField array = JsonField.of(JsonType.JSON, requireNonNullElse(settings.rows(), "$"));
    items =
        settings.batch() == null ? null : JsonFields.of(Map.of("rows", array), ValueSettings.NONE);
    if (values != null) {
      added.addAll(values.fields());
    }
    if (settings.statusField() != null) {
      added.add(new Field(settings.statusField(), Type.INTEGER));
    }
    if (settings.bodyField() != null) {
      added.add(new Field(settings.bodyField(), Type.TEXT));
    }
    if (settings.bytesField() != null) {
      added.add(new Field(settings.bytesField(), Type.BINARY));
    }
    if (settings.headersField() != null) {
      added.add(new Field(settings.headersField(), Type.TEXT, Field.Hints.JSON));
    }
    if (settings.timeField() != null) {
      added.add(new Field(settings.timeField(), Type.INTEGER));
    }
  }

  void addTo(Output output) {
    for (String name : settings.fields().keySet()) {
      if (output.fields().stream().anyMatch(field -> field.name().equals(name))) {
        throw new Refusal(
            name,
            "the rows have a field %s already; give the reply's another name, as in `reply_%s: {type: ..., path: %s}`"
                .formatted(Failure.quote(name), name, name));
      }
    }
    added.forEach(output::add);
  }

  boolean hasRequired() {
    return values != null && values.hasRequired();
  }
}
