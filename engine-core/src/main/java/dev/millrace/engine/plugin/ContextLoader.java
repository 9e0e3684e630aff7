package dev.millrace.engine.plugin;

import org.jspecify.annotations.Nullable;

/** Sets the thread's context class loader while plugin code runs, which PF4J never does. */
public final class ContextLoader implements AutoCloseable {
  private final @Nullable ClassLoader before = Thread.currentThread().getContextClassLoader();

  public ContextLoader(ClassLoader loader) {
    Thread.currentThread().setContextClassLoader(loader);
  }

  @Override
  public void close() {
    Thread.currentThread().setContextClassLoader(before);
  }
}
