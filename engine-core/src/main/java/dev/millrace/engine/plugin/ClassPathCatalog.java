package dev.millrace.engine.plugin;

import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.index.IndexEntry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Types that need no plugin loading, because their classes are at hand. */
final class ClassPathCatalog implements Catalog {
  private final ClassLoader loader;
  private final Map<String, Transform<?>> given;
  private final SortedMap<String, IndexEntry> types = new TreeMap<>();

  ClassPathCatalog(ClassLoader loader, Map<String, ? extends Transform<?>> given) {
    this.loader = loader;
    this.given = Map.copyOf(given);
    try {
      for (URL index : Collections.list(loader.getResources(IndexEntry.RESOURCE))) {
        PluginJar.readIndex(index.openStream()).forEach(entry -> types.put(entry.type(), entry));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    given.forEach(
        (type, instance) ->
            types.put(
                type,
                new IndexEntry(IndexEntry.TRANSFORM, type, instance.getClass().getName(), "")));
  }

  @Override
  public SortedMap<String, IndexEntry> types() {
    return Collections.unmodifiableSortedMap(types);
  }

  @Override
  public LoadedTransform load(String type) {
    IndexEntry entry = types.get(type);
    if (entry == null) {
      throw new Refusal("unknown type \"" + type + "\"; " + Refusal.suggest(type, types.keySet()));
    }
    Transform<?> instance = given.get(type);
    try {
      return instance != null
          ? LoadedTransform.of(instance)
          : LoadedTransform.of(entry.className(), loader);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      throw new Refusal("the type \"" + type + "\" cannot be used: " + LoadFailures.explain(e));
    }
  }
}
