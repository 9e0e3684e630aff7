package dev.millrace.engine.yaml;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;

/** Collects problems, so that the user sees them all at once. */
public final class Problems {
  private final Set<Problem> found = new LinkedHashSet<>();

  public void add(Place place, String message) {
    found.add(new Problem(place, message));
  }

  /** Throws if there is any problem, listing them in the order of their lines. */
  public void refuseIfAny() {
    if (!found.isEmpty()) {
      throw new RefusedException(
          found.stream().sorted(Comparator.comparingInt(p -> p.place().line())).toList());
    }
  }
}
