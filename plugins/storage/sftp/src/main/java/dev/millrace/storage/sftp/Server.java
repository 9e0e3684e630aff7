package dev.millrace.storage.sftp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.millrace.api.file.FileProblem;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A server under one login, with the one session that the whole process has there at a time. */
final class Server {
  private static final Map<Login, Server> ALL = new ConcurrentHashMap<>();
  private static final Duration CLEAN_UP_LIMIT = Duration.ofSeconds(5);

  /** Work that can safely start again on another session. */
  interface Call<T> {
    T on(Requests requests) throws IOException;
  }

  /** A {@link Call} with no result. */
  interface Step {
    void on(Requests requests) throws IOException;
  }

  private final Login login;
  private final Folders folders = new Folders();
  private @Nullable Session session;
  private volatile Future<?> overdue = CompletableFuture.completedFuture(true);

  private Server(Login login) {
    this.login = login;
  }

  static Server of(Login login) {
    return ALL.computeIfAbsent(login, Server::new);
  }

  static void disconnectAll() {
    ALL.values().forEach(Server::disconnect);
  }

  private synchronized void disconnect() {
    if (session != null) {
      session.disconnect();
    }
  }

  Folders folders() {
    return folders;
  }

  /** Does some work and, if the session ends under it, once more on a new one. */
  <T> T call(Call<T> call) throws IOException {
    try {
      return call.on(requests());
    } catch (Disconnected e) {
      return call.on(requests());
    }
  }

  void run(Step step) throws IOException {
    boolean unused =
        call(
            requests -> {
              step.on(requests);
              return true;
            });
  }

  private Requests requests() throws IOException {
    Session current = session();
    current.awaitLogin();
    return new Requests(current);
  }

  private synchronized Session session() {
    if (session == null || session.hasEnded()) {
      session = new Session(login);
    }
    return session;
  }

  /**
   * Like {@link #run}, after a failure. The interrupt that stops a run must not stop this, so it
   * has a short limit of its own, which thousands of files on a silent server wait out only once.
   */
  void cleanUp(Step step) throws IOException {
    if (!overdue.isDone()) {
      throw new FileProblem("the server does not answer");
    }
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              run(step);
              return true;
            });
    Thread thread = new Thread(task, "sftp clean-up");
    thread.setDaemon(true);
    thread.start();
    boolean interrupted = Thread.interrupted();
    try {
      task.get(CLEAN_UP_LIMIT.toMillis(), MILLISECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } catch (InterruptedException | TimeoutException e) {
      interrupted |= e instanceof InterruptedException;
      overdue = task;
      throw new FileProblem("the server does not answer");
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
