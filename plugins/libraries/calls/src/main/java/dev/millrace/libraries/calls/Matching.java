package dev.millrace.libraries.calls;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.Callee;
import dev.millrace.api.data.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which field fills which parameter. */
final class Matching {
  private Matching() {}

  /** Returns the parameters that a field may fill. */
  static List<String> open(CallSettings settings, Callee callee) {
    return settings.fields() != null
        ? List.copyOf(settings.fields().keySet())
        : callee.parameters().stream()
            .filter(name -> !settings.parameters().containsKey(name))
            .toList();
  }

  /**
   * Returns the field of each parameter that has one.
   *
   * @param usable the fields that have one value for a whole call
   */
  static Map<String, String> of(
      CallSettings settings, Callee callee, List<Field> fields, List<String> usable) {
    Map<String, String> matched = new LinkedHashMap<>();
    for (String parameter : open(settings, callee)) {
      if (settings.fields() == null) {
        namesake(parameter, usable).ifPresent(field -> matched.put(parameter, field));
        continue;
      }
      String field =
          fields
              .get(Field.indexIn(fields, requireNonNull(settings.fields().get(parameter))))
              .name();
      if (!usable.contains(field)) {
        throw new Refusal(
            field,
            "\"%s\" can differ within a group, so it cannot fill %s; add it to by"
                .formatted(field, parameter));
      }
      matched.put(parameter, field);
    }
    return matched;
  }

  private static Optional<String> namesake(String parameter, List<String> fields) {
    if (fields.contains(parameter)) {
      return Optional.of(parameter);
    }
    List<String> alike = fields.stream().filter(parameter::equalsIgnoreCase).distinct().toList();
    if (alike.size() > 1) {
      throw new Refusal(
          "any of the fields %s could fill %s; choose with fields: {%2$s: %s}"
              .formatted(alike, parameter, alike.get(0)));
    }
    return alike.stream().findFirst();
  }
}
