package dev.millrace.studio.server;

import static java.net.HttpURLConnection.HTTP_CONFLICT;

import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Work that may take long, which the page names so that it can stop it. */
final class StoppableWork {
  private final Map<String, Future<String>> byId = new ConcurrentHashMap<>();

  String await(String id, Callable<String> work) {
    FutureTask<String> task = new FutureTask<>(work);
    if (byId.putIfAbsent(id, task) != null) {
      task.cancel(false);
    }
    // Not on the request's own thread, whose connection an interrupt would close.
    Thread thread = new Thread(task, "millrace profile");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get();
    } catch (InterruptedException | CancellationException e) {
      throw new Rejection(HTTP_CONFLICT, "It was stopped.");
    } catch (ExecutionException e) {
      throw new IllegalStateException(e.getCause());
    } finally {
      task.cancel(true);
      byId.remove(id);
    }
  }

  /** A stop may overtake its start, and then keeps the work from beginning. */
  boolean stop(String id) {
    return byId.computeIfAbsent(id, early -> new CompletableFuture<>()).cancel(true);
  }
}
