package dev.millrace.engine.plugin;

import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.index.IndexEntry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** The transform types that an engine can use. */
public interface Catalog extends AutoCloseable {
  /** Returns the types that are on offer, by name. It loads no class. */
  SortedMap<String, IndexEntry> types();

  /**
   * Loads a type.
   *
   * @throws Refusal if it is unknown or cannot be used, saying why
   */
  LoadedTransform load(String type);

  /** Unloads whatever was loaded. */
  @Override
  default void close() {}

  /** Returns the types in the jars of some folders. */
  static Catalog ofFolders(List<Path> folders) {
    return new PluginFolders(folders);
  }

  /** Returns the types on a class path, as a plugin's tests have it, with some more given here. */
  static Catalog ofClassPath(ClassLoader loader, Map<String, ? extends Transform<?>> more) {
    return new ClassPathCatalog(loader, more);
  }
}
