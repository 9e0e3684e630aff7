package dev.millrace.cli;

import dev.millrace.engine.Pipeline;
import dev.millrace.engine.run.Run;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** On Ctrl-C or SIGTERM, cancels the run and holds the exit until it is cleaned up and reported. */
final class SignalGuard implements AutoCloseable {
  private final Thread hook = new Thread(this::cancelAndWait, "millrace signal");
  private final CompletableFuture<Optional<Run>> run = new CompletableFuture<>();
  private final CompletableFuture<Boolean> reported = new CompletableFuture<>();

  SignalGuard() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  Run start(Pipeline pipeline) {
    Run started = pipeline.start();
    run.complete(Optional.of(started));
    return started;
  }

  private void cancelAndWait() {
    Optional<Run> started = run.join();
    started.ifPresent(Run::cancel);
    boolean succeeded = started.isPresent() && started.get().await().succeeded();
    // Standard error may be a pipe that nobody reads.
    reported.completeOnTimeout(false, 2, TimeUnit.SECONDS).join();
    if (succeeded) {
      // The signal came during the commit, and a caller must not think that nothing was published.
      Runtime.getRuntime().halt(Main.SUCCEEDED);
    }
  }

  @Override
  public void close() {
    run.complete(Optional.empty());
    reported.complete(true);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      // The hook is running, and the signal decides the exit status.
    }
  }
}
