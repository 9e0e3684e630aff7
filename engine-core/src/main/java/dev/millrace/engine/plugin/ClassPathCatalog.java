package dev.millrace.engine.plugin;

import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.index.IndexEntry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;

/** Types that need no plugin loading, because their classes are at hand. */
final class ClassPathCatalog implements Catalog {

  /** By kind, and then by name. */
  private final Map<String, Map<String, Callable<Object>>> makers = new HashMap<>();

  ClassPathCatalog(ClassLoader loader, Map<String, ? extends Transform<?>> given) {
    try {
      for (URL index : Collections.list(loader.getResources(IndexEntry.RESOURCE))) {
        for (IndexEntry entry : PluginJar.readIndex(index.openStream())) {
          ofKind(entry.kind()).put(entry.type(), () -> LoadedTransform.instantiate(entry, loader));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    given.forEach(
        (type, instance) ->
            ofKind(IndexEntry.TRANSFORM).put(type, () -> LoadedTransform.of(instance)));
  }

  @Override
  public LoadedTransform load(String type) {
    return (LoadedTransform)
        make(IndexEntry.TRANSFORM, type)
            .orElseThrow(
                () ->
                    new Refusal(LoadFailures.unknown(type, ofKind(IndexEntry.TRANSFORM).keySet())));
  }

  @Override
  public <T> Optional<T> extension(Class<T> point, String name) {
    return make(point.getName(), name).map(point::cast);
  }

  @Override
  public Set<String> extensionNames(Class<?> point) {
    return Set.copyOf(ofKind(point.getName()).keySet());
  }

  private Map<String, Callable<Object>> ofKind(String kind) {
    return makers.computeIfAbsent(kind, absent -> new TreeMap<>());
  }

  private Optional<Object> make(String kind, String name) {
    Callable<Object> maker = ofKind(kind).get(name);
    try {
      return maker == null ? Optional.empty() : Optional.of(maker.call());
    } catch (Exception | LinkageError e) {
      throw new Refusal(
          LoadFailures.title(kind, name) + " cannot be used: " + LoadFailures.explain(e));
    }
  }
}
