package dev.millrace.engine.plugin;

import dev.millrace.api.Refusal;
import dev.millrace.api.index.IndexEntry;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.pf4j.PluginManager;
import org.pf4j.PluginState;

/** The types in some folders of jars. A jar is loaded when one of its types is first asked for. */
final class PluginFolders implements Catalog {
  private final Inventory inventory;
  private final Map<String, LoadedTransform> loaded = new HashMap<>();
  private final Map<String, String> failed = new HashMap<>();

  /** In the order of loading, so that each comes after those that it needs. */
  private final Set<String> started = new LinkedHashSet<>();

  private final PluginManager manager = new IsolatingPluginManager();

  PluginFolders(List<Path> folders) {
    inventory = new Inventory(folders);
  }

  @Override
  public SortedMap<String, IndexEntry> types() {
    SortedMap<String, IndexEntry> types = new TreeMap<>();
    inventory.byType().forEach((type, jars) -> types.put(type, entry(jars.get(0), type)));
    return types;
  }

  @Override
  public synchronized LoadedTransform load(String type) {
    List<PluginJar> claimants = inventory.byType().get(type);
    if (claimants == null) {
      throw new Refusal(unknown(type));
    }
    if (claimants.size() > 1) {
      throw new Refusal(Inventory.rivalry(claimants, "the type \"" + type + "\""));
    }
    PluginJar jar = claimants.get(0);
    if (!loaded.containsKey(type) && !failed.containsKey(type)) {
      inventory.obstacle(jar).or(() -> tryLoad(jar, type)).ifPresent(why -> failed.put(type, why));
    }
    LoadedTransform transform = loaded.get(type);
    if (transform == null) {
      throw new Refusal(
          "the type \"%s\" is in %s, which cannot be used: %s"
              .formatted(type, jar.path(), failed.get(type)));
    }
    return transform;
  }

  /** Returns why it failed, if it did. */
  private Optional<String> tryLoad(PluginJar jar, String type) {
    try {
      Optional<String> failure = start(jar);
      if (failure.isEmpty()) {
        ClassLoader loader = manager.getPluginClassLoader(jar.id());
        try (ContextLoader unused = new ContextLoader(loader)) {
          loaded.put(type, LoadedTransform.of(entry(jar, type).className(), loader));
        }
      }
      return failure;
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      return Optional.of(LoadFailures.explain(e));
    }
  }

  private Optional<String> start(PluginJar jar) {
    if (started.contains(jar.id())) {
      return Optional.empty();
    }
    for (PluginJar needed : inventory.dependencies(jar)) {
      Optional<String> failure = start(needed);
      if (failure.isPresent()) {
        return Optional.of(
            "it needs " + needed.path() + ", which cannot be used: " + failure.get());
      }
    }
    if (manager.getPlugin(jar.id()) == null) {
      manager.loadPlugin(jar.path());
    }
    try (ContextLoader unused = new ContextLoader(manager.getPluginClassLoader(jar.id()))) {
      if (manager.startPlugin(jar.id()) != PluginState.STARTED) {
        Throwable cause = manager.getPlugin(jar.id()).getFailedException();
        return Optional.of("it did not start: " + cause + "; tell the plugin's author");
      }
    }
    started.add(jar.id());
    return Optional.empty();
  }

  private String unknown(String type) {
    return "unknown type \"" + type + "\"; " + Refusal.suggest(type, inventory.byType().keySet());
  }

  private static IndexEntry entry(PluginJar jar, String type) {
    return jar.index().stream()
        .filter(entry -> entry.type().equals(type))
        .findFirst()
        .orElseThrow();
  }

  @Override
  public synchronized void close() {
    manager.unloadPlugins();
  }
}
