package dev.millrace.studio.picture;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** The icons that the page uses too, from icons.json. */
record Icons(Map<String, Family> families, Map<String, String> paths) {
  /** Types of one colour, each with the name of its icon. */
  record Family(String color, Map<String, String> types) {}

  static Icons load() {
    return JsonMapper.shared()
        .readValue(Icons.class.getResourceAsStream("icons.json"), Icons.class);
  }

  Family familyOf(String type) {
    return families.values().stream()
        .filter(family -> family.types().containsKey(type))
        .findFirst()
        .orElse(requireNonNull(families.get("Other")));
  }

  String pathOfType(String type) {
    return path(familyOf(type).types().getOrDefault(type, "plug"));
  }

  String path(String icon) {
    return requireNonNull(paths.get(icon));
  }
}
