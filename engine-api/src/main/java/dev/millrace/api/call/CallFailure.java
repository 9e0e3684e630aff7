package dev.millrace.api.call;

import dev.millrace.api.run.Failure;
import org.jspecify.annotations.Nullable;

/** A {@link Call} was refused or has failed. The message says where and why. */
public final class CallFailure extends Failure {
  private final boolean undone;

  /** Called by the engine. */
  public CallFailure(String message, @Nullable Throwable cause, boolean undone) {
    super(message, cause);
    this.undone = undone;
  }

  /**
   * Returns whether the call has left nothing, so that a transform may reject its row and go on.
   * That is not so once it has worked in a transaction that it shares with its caller.
   */
  public boolean isUndone() {
    return undone;
  }
}
