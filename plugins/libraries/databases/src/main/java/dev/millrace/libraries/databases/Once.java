package dev.millrace.libraries.databases;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Work that the first thread to ask does for all, while the others wait. Unlike a {@linkplain
 * Context#shared shared} resource, which lasts for the outermost run, it goes with its plan.
 *
 * @param <T> the result
 */
public final class Once<T> {
  private final AtomicReference<@Nullable FutureTask<T>> first = new AtomicReference<>();

  /** Returns the result of the first work that was given, or throws what that threw. */
  public T get(Callable<T> work) throws Exception {
    first.compareAndSet(null, new FutureTask<>(work));
    FutureTask<T> task = requireNonNull(first.get());
    task.run();
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }
}
