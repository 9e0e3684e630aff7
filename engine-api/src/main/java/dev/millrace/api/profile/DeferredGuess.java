package dev.millrace.api.profile;

import dev.millrace.api.run.RunScope;
import org.jspecify.annotations.Nullable;

/**
 * Spares a profile the pass in which an input guesses its types. If it is wanted, an input that
 * knows its fields' names may give them all as text, and offer a guesser while it plans.
 */
public final class DeferredGuess {
  private boolean wanted;
  private @Nullable TypeGuesser guesser;

  private DeferredGuess() {}

  /** Returns that of a run. */
  public static DeferredGuess of(RunScope run) {
    return run.shared(DeferredGuess.class, DeferredGuess.class, DeferredGuess::new);
  }

  /** Says, before planning, that the run is one input whose rows go straight to a profile. */
  public void want() {
    wanted = true;
  }

  /** Returns whether an input may {@link #offer} a guesser. */
  public boolean isWanted() {
    return wanted;
  }

  /** Says that the input gives text, of which a guesser finds the types. */
  public void offer(TypeGuesser offered) {
    guesser = offered;
  }

  /** Returns the one that was offered, or null if the input's fields have their types. */
  public @Nullable TypeGuesser guesser() {
    return guesser;
  }
}
