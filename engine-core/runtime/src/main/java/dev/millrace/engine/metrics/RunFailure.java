package dev.millrace.engine.metrics;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.FileProblem;
import dev.millrace.api.run.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Why a run failed.
 *
 * @param message for the user; it names the transform and the copy, or the action
 * @param unexpected whether the cause is a fault in code, whose stack trace is worth showing
 * @param inCommit whether some outputs may have been published, so that a retry could repeat rows
 */
public record RunFailure(
    String message, @Nullable Throwable cause, boolean unexpected, boolean inCommit) {
  private static final int MOST_CAUSES = 20;

  public RunFailure(String message) {
    this(message, null, false, false);
  }

  /** Puts whatever a plugin has thrown into the user's words. */
  public static RunFailure of(Throwable thrown) {
    Throwable failure =
        thrown instanceof UncheckedIOException unchecked
            ? requireNonNull(unchecked.getCause())
            : thrown;
    if (failure instanceof Failure
        || failure instanceof FileProblem
        || failure instanceof Refusal) {
      return new RunFailure(String.valueOf(failure.getMessage()), failure, false, false);
    } else if (failure instanceof IOException && failure.getCause() instanceof FileProblem cause) {
      // A library has wrapped what the engine's own file threw.
      return of(cause);
    } else if (isMissingDependency(failure)) {
      Throwable remedy = requireNonNull(failure.getCause()).getSuppressed()[0];
      return new RunFailure(String.valueOf(remedy.getMessage()), failure, true, false);
    } else if (isOutOfMemory(failure)) {
      String message =
          "out of memory; give Java more, such as JAVA_OPTS=-Xmx4g, or use fewer copies";
      return new RunFailure(message, failure, false, false);
    }
    return new RunFailure(failure.toString(), failure, !(failure instanceof IOException), false);
  }

  /** Returns whether a plugin's class loader lacks a class, and has added the remedy. */
  public static boolean isMissingDependency(Throwable thrown) {
    return thrown instanceof NoClassDefFoundError
        && thrown.getCause() instanceof ClassNotFoundException missing
        && missing.getSuppressed().length > 0;
  }

  /** Returns whether memory has run out, which a future or a class's initialiser may wrap. */
  public static boolean isOutOfMemory(Throwable thrown) {
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++) {
      if (cause instanceof OutOfMemoryError) {
        return true;
      }
      cause = cause.getCause();
    }
    return false;
  }
}
