package dev.millrace.engine.plugin;

import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.Transform;
import dev.millrace.api.action.Action;
import dev.millrace.api.file.Storage;
import dev.millrace.api.foreign.TranslatedNames;
import dev.millrace.api.index.IndexEntry;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** The types of transforms and actions that an engine can use. */
public abstract class Catalog implements AutoCloseable {
  Catalog() {}

  /**
   * Returns the types on a class path, as a plugin's tests have it.
   *
   * @param more transforms and actions that are in no index, by their types
   */
  public static Catalog ofClassPath(ClassLoader loader, Map<String, ?> more) {
    return ofClassPath(loader, more, (type, transform) -> transform);
  }

  /** Like {@link #ofClassPath(ClassLoader, Map)}, with a say in what each transform does. */
  public static Catalog ofClassPath(
      ClassLoader loader,
      Map<String, ?> more,
      BiFunction<String, Transform<Record>, Transform<Record>> wrapper) {
    return new ClassPathCatalog(loader, more, wrapper);
  }

  /** Loads what has a name among those of a kind, or refuses it if it cannot be used. */
  abstract Optional<Object> find(String kind, String name);

  abstract Set<String> names(String kind);

  /** Returns more to say about a type that was not found. */
  String suspects(String type) {
    return "";
  }

  /**
   * Loads a type of transform. Its settings must be a record of the loaded class.
   *
   * @throws Refusal if it is unknown or cannot be used, saying why
   */
  @SuppressWarnings("unchecked")
  public Loaded<Transform<Record>> transform(String type) {
    return (Loaded<Transform<Record>>) load(IndexEntry.TRANSFORM, type);
  }

  /** Like {@link #transform}, for an action. */
  @SuppressWarnings("unchecked")
  public final Loaded<Action<Record>> action(String type) {
    return (Loaded<Action<Record>>) load(IndexEntry.ACTION, type);
  }

  private Object load(String kind, String type) {
    return find(kind, type).orElseThrow(() -> new Refusal(unknown(kind, type)));
  }

  private String unknown(String kind, String type) {
    boolean action = kind.equals(IndexEntry.ACTION);
    if (isClaimed(action ? IndexEntry.TRANSFORM : IndexEntry.ACTION, type)) {
      return type
          + (action
              ? " is a transform, not an action; put it in a pipeline, and run that with `pipeline`"
              : " is an action, not a transform; it belongs in a workflow");
    }
    String advice =
        Refusal.suggest(
            type, names(kind).stream().filter(name -> !TranslatedNames.includes(name)).toList());
    String scheme = type.split("-", 2)[0];
    if (!advice.endsWith("?")
        && isClaimed(Storage.class.getName(), scheme)
        && !isClaimed(kind, scheme)) {
      advice =
          "write %s://... in place of a path, in any %s that takes a file"
              .formatted(scheme, action ? "action" : "input or output");
    }
    return "unknown type \"" + type + "\"; " + advice + suspects(type);
  }

  /** Returns whether any jar, usable or not, says that it holds a type of some kind. */
  public final boolean isClaimed(String kind, String type) {
    return names(kind).contains(type);
  }

  /** See {@link Surroundings#extension}. */
  public final <T> Optional<T> extension(Class<T> point, String name) {
    Optional<Object> found = find(point.getName(), name);
    if (found.isPresent() && !point.isInstance(found.get())) {
      throw new Refusal(
          LoadFailures.title(point.getName(), name)
              + " cannot be used: its jar bundles its own "
              + point.getSimpleName()
              + "; give that library the scope provided, and name it in Plugin-Dependencies");
    }
    return found.map(point::cast);
  }

  /** See {@link Surroundings#extensionNames}. */
  public final Set<String> extensionNames(Class<?> point) {
    return names(point.getName());
  }

  /** Unloads whatever was loaded. */
  @Override
  public void close() {}
}
