package dev.millrace.cli;

import dev.millrace.engine.metrics.Result;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** On Ctrl-C or SIGTERM, cancels the run and holds the exit until it is cleaned up and reported. */
final class SignalGuard implements AutoCloseable {
  private final Thread hook = new Thread(this::cancelAndWait, "millrace signal");
  private final CompletableFuture<Boolean> succeeded = new CompletableFuture<>();
  private final CompletableFuture<Boolean> reported = new CompletableFuture<>();
  private final Runnable ifNotStarted;
  private @Nullable Thread runner;
  private boolean signalled;

  /** Takes what to do on a signal that comes before the run has started. */
  SignalGuard(Runnable ifNotStarted) {
    this.ifNotStarted = ifNotStarted;
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Does a run that an interrupt cancels, unless the process is already on its way out. */
  Result run(Supplier<Result> run) throws InterruptedException {
    synchronized (this) {
      while (signalled) {
        wait();
      }
      runner = Thread.currentThread();
    }
    Result result = null;
    try {
      result = run.get();
      return result;
    } finally {
      synchronized (this) {
        succeeded.complete(result != null && result.succeeded());
        // Otherwise the metrics could not be written.
        boolean unused = Thread.interrupted();
      }
    }
  }

  /** Returns the thread that does the run, if it has started. */
  private synchronized @Nullable Thread signal() {
    signalled = true;
    if (runner != null && !succeeded.isDone()) {
      runner.interrupt();
    }
    return runner;
  }

  private void cancelAndWait() {
    Thread started = signal();
    if (started == null) {
      ifNotStarted.run();
      return;
    }
    // The runner only waits while a run winds up. If it stays busy, it is writing to a standard
    // error that nobody reads.
    boolean wasWaiting = true;
    while (!isDoneSoon(succeeded) && (wasWaiting || isWaiting(started))) {
      wasWaiting = isWaiting(started);
    }
    boolean unused = isDoneSoon(reported);
    if (succeeded.getNow(false)) {
      // The signal came during the commit, and a caller must not think that nothing was published.
      Runtime.getRuntime().halt(Main.SUCCEEDED);
    }
  }

  private static boolean isDoneSoon(CompletableFuture<Boolean> future) {
    return future.thenApply(any -> true).completeOnTimeout(false, 2, TimeUnit.SECONDS).join();
  }

  private static boolean isWaiting(Thread thread) {
    return thread.getState() == Thread.State.WAITING
        || thread.getState() == Thread.State.TIMED_WAITING;
  }

  @Override
  public void close() {
    reported.complete(true);
    try {
      if (succeeded.getNow(false)) {
        Exit.preferSuccess();
      }
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      // The hook is running, and the signal decides the exit status. Exiting could beat it.
      new Semaphore(0).acquireUninterruptibly();
    }
  }
}
