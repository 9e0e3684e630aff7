package dev.millrace.soak;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The transforms of a pipeline file. */
final class Graph {
  private static final List<String> COPIES = List.of("1", "1", "1", "2", "2", "3", "7", "auto");
  private static final Set<String> TAKE_ANY_KEY =
      Set.of("calculate", "dummy", "filter", "misbehave", "select", "sequence", "sort");

  private final Dice dice;
  private final Map<String, Map<String, String>> transforms = new LinkedHashMap<>();
  private final Set<String> read = new HashSet<>();

  Graph(Dice dice) {
    this.dice = dice;
  }

  /** Adds a transform that reads no output, one, or a list, and returns its name. */
  String addPlain(String type, String settings, String... from) {
    String name = type + "-" + transforms.size();
    transforms.put(name, new LinkedHashMap<>());
    set(name, "type", type);
    if (from.length > 0) {
      set(name, "from", List.of(from).toString());
      read.addAll(List.of(from));
    }
    set(name, "with", "{" + settings + "}");
    return name;
  }

  /** Like {@link #addPlain}, with random copies and partitions. */
  String add(String type, String settings, String... from) {
    String name = addPlain(type, settings, from);
    set(name, "send", "copy");
    set(name, "copies", dice.pick(COPIES));
    if (TAKE_ANY_KEY.contains(type) && dice.oneIn(4)) {
      set(name, "partition-by", dice.pick(List.of("[k]", "[t]", "[k, t]")));
    }
    return name;
  }

  /** Adds a transform with two named inputs. */
  String add(String type, String settings, String role, Flow first, String other, Flow second) {
    String name = add(type, settings, first.name(), second.name());
    set(name, "from", "{%s: %s, %s: %s}".formatted(role, first.name(), other, second.name()));
    return name;
  }

  void set(String transform, String key, String value) {
    requireNonNull(transforms.get(transform)).put(key, value);
  }

  boolean isEmpty() {
    return transforms.isEmpty();
  }

  boolean isRead(Flow flow) {
    return read.contains(flow.name());
  }

  String yaml() {
    StringBuilder yaml = new StringBuilder("transforms:\n");
    transforms.forEach(
        (name, keys) ->
            yaml.append(
                keys.entrySet().stream()
                    .map(key -> key.getKey() + ": " + key.getValue())
                    .collect(joining(", ", "  " + name + ": {", "}\n"))));
    return yaml.toString();
  }
}
