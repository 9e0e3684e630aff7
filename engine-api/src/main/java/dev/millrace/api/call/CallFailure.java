package dev.millrace.api.call;

import dev.millrace.api.run.Failure;
import org.jspecify.annotations.Nullable;

/** A {@link Call} was refused or has failed, and its caller may go on. The message says why. */
public final class CallFailure extends Failure {
  /** Makes one. */
  public CallFailure(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
