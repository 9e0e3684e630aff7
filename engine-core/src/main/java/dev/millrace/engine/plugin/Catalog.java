package dev.millrace.engine.plugin;

import dev.millrace.api.Planning;
import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The transform types that an engine can use. */
public interface Catalog extends AutoCloseable {
  /**
   * Loads a type.
   *
   * @throws Refusal if it is unknown or cannot be used, saying why
   */
  LoadedTransform load(String type);

  /** See {@link Planning#extension}. */
  <T> Optional<T> extension(Class<T> point, String name);

  /** See {@link Planning#extensionNames}. */
  Set<String> extensionNames(Class<?> point);

  /** Unloads whatever was loaded. */
  @Override
  default void close() {}

  /** Returns the types on a class path, as a plugin's tests have it, with some more given here. */
  static Catalog ofClassPath(ClassLoader loader, Map<String, ? extends Transform<?>> more) {
    return new ClassPathCatalog(loader, more);
  }
}
