package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.run.Failure;
import dev.millrace.engine.file.FileProblem;
import dev.millrace.engine.flow.Scheduler;
import dev.millrace.engine.metrics.RunFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The first failure of a run. It cancels everything, so later ones are only its echoes. */
final class Verdict {
  private final Scheduler scheduler;
  private final Set<String> committed = new LinkedHashSet<>();
  private String culprit = "";
  private @Nullable Throwable cause;

  Verdict(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /**
   * Returns whether this is the failure that will be reported. It words nothing: memory may be out.
   */
  synchronized boolean fail(String who, Throwable failure) {
    boolean first = cause == null && (!scheduler.isCancelled() || !committed.isEmpty());
    if (first) {
      culprit = who;
      cause = failure;
      scheduler.cancel();
    }
    return first;
  }

  /** Notes that a transform has published, which a later failure must not hide. */
  synchronized void committed(String transform) {
    committed.add(transform);
  }

  synchronized boolean hasFailed() {
    return cause != null;
  }

  synchronized Optional<RunFailure> failure() {
    return Optional.ofNullable(cause).map(this::worded);
  }

  private RunFailure worded(Throwable thrown) {
    Throwable failure = thrown;
    String place = "";
    if (thrown instanceof RowFailure row) {
      failure = requireNonNull(row.getCause());
      place = row.place() + ": ";
    }
    if (failure instanceof UncheckedIOException unchecked) {
      failure = requireNonNull(unchecked.getCause());
    }
    String message;
    boolean unexpected = false;
    if (failure instanceof Failure || failure instanceof FileProblem) {
      message = failure.getMessage();
    } else if (failure instanceof OutOfMemoryError) {
      message = "out of memory; give Java more, such as JAVA_OPTS=-Xmx4g, or use fewer copies";
    } else {
      message = failure.toString();
      unexpected = !(failure instanceof IOException);
    }
    String published =
        committed.isEmpty()
            ? ""
            : "; by then " + String.join(" and ", committed) + " had committed";
    return new RunFailure(culprit + " failed: " + place + message + published, failure, unexpected);
  }
}
