package dev.millrace.cli;

import dev.millrace.engine.Pipeline;
import dev.millrace.engine.run.Run;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** On Ctrl-C or SIGTERM, cancels the run and holds the exit until it is cleaned up and reported. */
final class SignalGuard implements AutoCloseable {
  private final Thread hook = new Thread(this::cancelAndWait, "millrace signal");
  private final CompletableFuture<Boolean> reported = new CompletableFuture<>();
  private final Runnable ifNotStarted;
  private @Nullable Run run;
  private boolean signalled;

  /** Takes what to do on a signal that comes before the run has started. */
  SignalGuard(Runnable ifNotStarted) {
    this.ifNotStarted = ifNotStarted;
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Starts the run, unless the process is already on its way out. */
  synchronized Run start(Pipeline pipeline) throws InterruptedException {
    while (signalled) {
      wait();
    }
    run = pipeline.start();
    return run;
  }

  private synchronized @Nullable Run signal() {
    signalled = true;
    return run;
  }

  private void cancelAndWait() {
    Run started = signal();
    if (started == null) {
      ifNotStarted.run();
      return;
    }
    started.cancel();
    boolean succeeded = started.await().succeeded();
    // Standard error may be a pipe that nobody reads.
    reported.completeOnTimeout(false, 2, TimeUnit.SECONDS).join();
    if (succeeded) {
      // The signal came during the commit, and a caller must not think that nothing was published.
      Runtime.getRuntime().halt(Main.SUCCEEDED);
    }
  }

  @Override
  public void close() {

    reported.complete(true);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      // The hook is running, and the signal decides the exit status.
    }
  }
}
