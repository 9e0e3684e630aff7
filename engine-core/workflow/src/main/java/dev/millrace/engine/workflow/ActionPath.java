package dev.millrace.engine.workflow;

import java.util.List;
import java.util.stream.Stream;

/** Names an action, after the actions whose workflows it is in. */
public record ActionPath(List<String> names) {
  /** Stands above the actions of the outermost workflow. */
  public static final ActionPath TOP = new ActionPath(List.of());

  ActionPath then(String name) {
    return new ActionPath(Stream.concat(names.stream(), Stream.of(name)).toList());
  }

  /** Returns the action whose workflow it is in. */
  ActionPath parent() {
    return new ActionPath(names.subList(0, names.size() - 1));
  }

  @Override
  public String toString() {
    return String.join(" > ", names);
  }
}
