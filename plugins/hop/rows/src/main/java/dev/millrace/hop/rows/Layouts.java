package dev.millrace.hop.rows;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.Refusal;
import dev.millrace.hop.file.Unsupported;
import dev.millrace.hop.transform.Flow;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.HopField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Fits the fields of two inputs together. */
final class Layouts {
  private Layouts() {}

  /** Returns the second rows under the first one's names, which may differ only in case. */
  static Rows same(Rows first, Rows second) {
    if (!describe(first).equalsIgnoreCase(describe(second))) {
      throw new Refusal(
          "its inputs must have the same fields in the same order, but one has (%s) and the other (%s)"
              .formatted(describe(first), describe(second)));
    }
    Map<HopField, String> renamed = new LinkedHashMap<>();
    first.fields().forEach(field -> renamed.put(field, second.names().get(renamed.size())));
    return second.select(renamed);
  }

  private static String describe(Rows rows) {
    return rows.fields().stream()
        .map(field -> field.name() + ": " + field.type().type())
        .collect(joining(", "));
  }

  /** Returns the right rows with the names that they get beside the left ones. */
  static Rows beside(Rows left, Rows right) {
    List<String> taken = new ArrayList<>(left.names());
    Map<HopField, String> renamed = new LinkedHashMap<>();
    for (HopField field : right.fields()) {
      String name = Rows.freeName(field.name(), taken);
      taken.add(name);
      renamed.put(field.named(name), field.name());
    }
    return right.select(renamed);
  }

  /** Returns the rows of a hop that the result needs the fields of, even if no rows come by it. */
  static Rows needed(Flow flow, String source, String other) {
    if (flow.lanesFrom(source).isEmpty() && !flow.lanesFrom(other).isEmpty()) {
      throw new Unsupported(
          "an input that a disabled hop has switched off", "enable the hops to " + source);
    }
    return flow.from(source);
  }

  /** Like {@link #needed}, for each of several hops. */
  static List<Rows> allNeeded(Flow flow, List<String> sources) {
    String on =
        sources.stream()
            .filter(source -> !flow.lanesFrom(source).isEmpty())
            .findFirst()
            .orElse(sources.get(0));
    return sources.stream().map(source -> needed(flow, source, on)).toList();
  }
}
