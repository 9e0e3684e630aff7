package dev.millrace.hop.file;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The transforms or actions of a file, found as Hop finds them: by the exact name, or else the
 * first that has it in another case.
 *
 * @param <T> what a name stands for
 */
public final class ByName<T> {
  private final Map<String, T> exact = new LinkedHashMap<>();
  private final Map<String, T> inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** Adds one, or returns false if an earlier one has exactly that name. */
  public boolean add(String name, T value) {
    inAnyCase.putIfAbsent(name, value);
    return exact.putIfAbsent(name, value) == null;
  }

  /** Returns the one that a name stands for. */
  public Optional<T> find(String name) {
    return Optional.ofNullable(exact.getOrDefault(name, inAnyCase.get(name)));
  }

  /** Returns them in the order in which they were added. */
  public Collection<T> all() {
    return Collections.unmodifiableCollection(exact.values());
  }
}
