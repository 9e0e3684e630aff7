package dev.millrace.engine.plugin;

import dev.millrace.api.Refusal;
import dev.millrace.api.Transform;
import dev.millrace.api.index.IndexEntry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;

/** Types that need no plugin loading, because their classes are at hand. */
final class ClassPathCatalog implements Catalog {

  private final Map<String, Callable<LoadedTransform>> types = new TreeMap<>();

  ClassPathCatalog(ClassLoader loader, Map<String, ? extends Transform<?>> given) {
    try {
      for (URL index : Collections.list(loader.getResources(IndexEntry.RESOURCE))) {
        for (IndexEntry entry : PluginJar.readIndex(index.openStream())) {
          types.put(entry.type(), () -> LoadedTransform.of(entry.className(), loader));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    given.forEach((type, instance) -> types.put(type, () -> LoadedTransform.of(instance)));
  }

  @Override
  public LoadedTransform load(String type) {
    Callable<LoadedTransform> loading = types.get(type);
    if (loading == null) {
      throw new Refusal(LoadFailures.unknown(type, types.keySet()));
    }
    try {
      return loading.call();
    } catch (Exception | LinkageError e) {
      throw new Refusal("the type \"" + type + "\" cannot be used: " + LoadFailures.explain(e));
    }
  }
}
