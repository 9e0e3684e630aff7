package dev.millrace.engine.plugin;

import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import java.util.Map;

/** The transform types that an engine can use. */
@FunctionalInterface
public interface Catalog extends AutoCloseable {
  /**
   * Loads a type.
   *
   * @throws Refusal if it is unknown or cannot be used, saying why
   */
  LoadedTransform load(String type);

  /** Unloads whatever was loaded. */
  @Override
  default void close() {}

  /** Returns the types on a class path, as a plugin's tests have it, with some more given here. */
  static Catalog ofClassPath(ClassLoader loader, Map<String, ? extends Transform<?>> more) {
    return new ClassPathCatalog(loader, more);
  }
}
