package dev.millrace.transforms.jsonoutput;

import dev.millrace.api.Refusal;
import dev.millrace.api.data.Field;
import dev.millrace.api.run.Failure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.core.io.SerializedString;

/**
 * One key of the object that a row becomes.
 *
 * @param field the field that is its value, or for an object, the first that is inside it
 * @param members those of its object, or none if its value is a field's
 */
record Member(SerializedString key, int field, List<Member> members) {
  private static final int MOST_DEPTH = 100;

  /**
   * Returns the members of a row's object, each where its first field stands.
   *
   * @throws Refusal if a key would be both a value and an object
   */
  static List<Member> of(List<Field> fields, boolean nest) {
    List<List<String>> paths = fields.stream().map(field -> path(field.name(), nest)).toList();
    return at(0, IntStream.range(0, paths.size()).boxed().toList(), paths);
  }

  /** A name such as {@code No.} is no path, and one with brackets would read back as another. */
  private static List<String> path(String name, boolean nest) {
    List<String> keys = List.of(name.split("\\.", -1));
    if (!nest || keys.contains("") || name.contains("[") || name.startsWith("$.")) {
      return List.of(name);
    }
    if (keys.size() > MOST_DEPTH) {
      throw new Refusal(
          "field %s nests deeper than the limit of %s levels; rename it, or set `nest: false`"
              .formatted(Failure.quote(name), MOST_DEPTH));
    }
    return keys;
  }

  private static List<Member> at(int depth, List<Integer> fields, List<List<String>> paths) {
    Map<String, List<Integer>> groups = new LinkedHashMap<>();
    for (int field : fields) {
      groups.computeIfAbsent(paths.get(field).get(depth), key -> new ArrayList<>()).add(field);
    }
    List<Member> members = new ArrayList<>();
    groups.forEach(
        (key, group) -> {
          group.sort(Comparator.comparing(field -> paths.get(field).size() > depth + 1));
          List<String> first = paths.get(group.get(0));
          boolean isValue = first.size() == depth + 1;
          if (isValue && group.size() > 1) {
            throw new Refusal(
                "field %s is a value, but field %s needs it to be an object; rename one, or set `nest: false`"
                    .formatted(quote(first), quote(paths.get(group.get(1)))));
          }
          members.add(
              new Member(
                  new SerializedString(key),
                  group.get(0),
                  isValue ? List.of() : at(depth + 1, group, paths)));
        });
    return List.copyOf(members);
  }

  private static String quote(List<String> path) {
    return Failure.quote(String.join(".", path));
  }
}
