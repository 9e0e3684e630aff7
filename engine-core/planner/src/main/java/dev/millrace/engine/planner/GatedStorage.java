package dev.millrace.engine.planner;

import dev.millrace.api.file.Storage;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;

/** A storage that asks before it reaches its server. */
final class GatedStorage {
  private GatedStorage() {}

  /** Runs {@code asking} before each method that can throw IOException; the others open nothing. */
  static Storage of(Storage storage, Runnable asking) {
    return (Storage)
        Proxy.newProxyInstance(
            Storage.class.getClassLoader(),
            new Class<?>[] {Storage.class},
            (proxy, method, arguments) -> {
              if (List.of(method.getExceptionTypes()).contains(IOException.class)) {
                asking.run();
              }
              try {
                Object result = method.invoke(storage, arguments);
                return result instanceof Storage other ? of(other, asking) : result;
              } catch (InvocationTargetException e) {
                throw e.getTargetException();
              }
            });
  }
}
