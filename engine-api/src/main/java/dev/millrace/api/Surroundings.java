package dev.millrace.api;

import java.util.Optional;
import java.util.Set;

/** What a plugin can look up while it plans, beyond its own settings. */
public interface Surroundings {
  /**
   * Returns the {@linkplain ExtensionOf extension} of a point that has a name, loading its plugin.
   *
   * @throws Refusal if there is one that cannot be used
   */
  <T> Optional<T> extension(Class<T> point, String name);

  /** Returns the names of a point's extensions. It loads none. */
  Set<String> extensionNames(Class<?> point);

  /**
   * Returns a connection that the user has named under {@code connections}, bound to a record of
   * settings.
   *
   * @throws Refusal if there is none, or its settings do not fit
   */
  <R extends Record> R connection(String name, Class<R> settings);
}
