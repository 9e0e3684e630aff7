package dev.millrace.studio.server;

import static java.net.HttpURLConnection.HTTP_CONFLICT;

import dev.millrace.api.command.Installation;
import dev.millrace.api.command.Subject;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Takes one preview at a time. A new one ends the last, whose rows may never come. */
final class Previews implements AutoCloseable {
  private static final int ROWS = 100;
  private static final int MOST_SECONDS = 60;

  private final Installation millrace;
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private Future<String> latest = CompletableFuture.completedFuture("");

  Previews(Installation millrace) {
    this.millrace = millrace;
  }

  String take(Subject subject, String output) {
    Future<String> preview = start(subject, output);
    try {
      return preview.get(MOST_SECONDS, TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      throw new Rejection(
          HTTP_CONFLICT, "The first rows took more than a minute; preview an earlier transform.");
    } catch (InterruptedException | CancellationException e) {
      throw new Rejection(HTTP_CONFLICT, "The preview was stopped.");
    } catch (ExecutionException e) {
      throw new IllegalStateException(e.getCause());
    } finally {
      preview.cancel(true);
    }
  }

  private synchronized Future<String> start(Subject subject, String output) {
    latest.cancel(true);
    latest = thread.submit(() -> millrace.preview(subject, output, ROWS));
    return latest;
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
