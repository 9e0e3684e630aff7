package dev.millrace.engine.plugin;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.index.IndexEntry;
import dev.millrace.api.settings.Doc;
import dev.millrace.engine.settings.Shape;
import java.io.IOException;

/** A transform's instance, with the shape of its settings. */
public record LoadedTransform(Transform<?> instance, Shape.Group settings) {
  /** Throws IllegalArgumentException if the transform has no usable settings record. */
  static LoadedTransform of(Transform<?> instance) {
    for (java.lang.reflect.Method method : instance.getClass().getMethods()) {
      if (method.getName().equals("plan")
          && method.getParameterCount() == 2
          && method.getParameterTypes()[0].isRecord()) {
        return new LoadedTransform(instance, Shape.ofRecord(method.getParameterTypes()[0]));
      }
    }
    throw new IllegalArgumentException("its plan method takes no settings record");
  }

  /** Makes what an index names: a loaded transform, or the instance of any other extension. */
  static Object instantiate(IndexEntry entry, ClassLoader loader)
      throws ReflectiveOperationException {
    Object instance = Class.forName(entry.className(), true, loader).getConstructor().newInstance();
    return entry.kind().equals(IndexEntry.TRANSFORM) ? of((Transform<?>) instance) : instance;
  }

  /** Returns what its {@link Doc} says, or nothing. */
  public String description() {
    Doc doc = instance.getClass().getAnnotation(Doc.class);
    return doc == null ? "" : doc.value();
  }

  /** Returns the loader that libraries in the plugin expect as their thread's context. */
  public ClassLoader classLoader() {
    return instance.getClass().getClassLoader();
  }

  /** Calls {@link Transform#plan} with a record of the shape {@link #settings}. */
  @SuppressWarnings("unchecked")
  public Plan plan(Object bound, Planning planning) throws IOException {
    return ((Transform<Record>) instance).plan((Record) bound, planning);
  }
}
