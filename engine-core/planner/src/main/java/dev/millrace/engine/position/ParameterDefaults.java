package dev.millrace.engine.position;

import dev.millrace.api.settings.Argument;
import dev.millrace.engine.position.PositionHeader.Line;
import dev.millrace.engine.settings.Parameters;
import dev.millrace.engine.yaml.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells an edited default from a run for another value. Both change a position's id, but only the
 * second means a load of its own.
 */
final class ParameterDefaults {
  private ParameterDefaults() {}

  /** Notes parameters that are part of the id. The salt is the same for all their values. */
  static void addTo(PositionHeader header, Set<String> names, Parameters values, String salt) {
    for (String name : names) {
      if (!Credentials.isName(name)) {
        String value = values.get(name).map(Argument::text).orElse("");
        header.add(
            Line.CHOSEN,
            name + "=" + PositionIdentity.hash(List.of(salt, Credentials.without(value))));
        if (values.defaultOf(name).isPresent()) {
          List<String> texts = new ArrayList<>(List.of(salt));
          addWritten(name, values, new HashSet<>(), texts);
          header.add(Line.DEFAULT, name + "=" + PositionIdentity.hash(texts));
        }
      }
    }
  }

  /** A default may use other parameters, and so their defaults. */
  private static void addWritten(
      String name, Parameters values, Set<String> seen, List<String> texts) {
    Node written = values.defaultOf(name).orElse(null);
    if (written != null && !Credentials.isName(name) && seen.add(name)) {
      written.scalars().forEach(each -> texts.add(Credentials.without(each.text())));
      for (String used : new WrittenSettings(written, values).parameters().keySet()) {
        addWritten(used, values, seen, texts);
      }
    }
  }

  /** Returns the parameters that have other values, if edited defaults account for them all. */
  static List<String> edited(PositionHeader then, PositionHeader now) {
    List<String> others = new ArrayList<>(now.differingFrom(then, Line.CHOSEN));
    others.removeAll(then.all(Line.SHARED));
    return now.differingFrom(then, Line.DEFAULT).containsAll(others) ? others : List.of();
  }
}
