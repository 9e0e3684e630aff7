package dev.millrace.api.action;

import dev.millrace.api.Surroundings;
import dev.millrace.api.run.Failure;
import java.util.Optional;

/** What an action does. It fails by throwing, for a user's mistake a {@link Failure}. */
public final class ActionPlan {
  /** An action's work. */
  @FunctionalInterface
  public interface Step {
    /** Does it. */
    void run(ActionContext context) throws Exception;
  }

  /** A question that decides where the workflow goes. */
  @FunctionalInterface
  public interface Test {
    /** Returns nothing if the answer is yes, and otherwise what is so instead, for the user. */
    Optional<String> objection(ActionContext context) throws Exception;
  }

  private final Test work;
  private final boolean forgives;
  private final boolean changesNothing;

  private ActionPlan(Test work, boolean forgives, boolean changesNothing) {
    this.work = work;
    this.forgives = forgives;
    this.changesNothing = changesNothing;
  }

  /** Does some work. */
  public static ActionPlan of(Step step) {
    return test(
        context -> {
          step.run(context);
          return Optional.empty();
        });
  }

  /**
   * Asks a question. No is a branch if the action has an {@code on-failure}, and else a failure.
   */
  public static ActionPlan test(Test test) {
    return new ActionPlan(test, false, false);
  }

  /** Returns this plan, declaring that the failure whose handlers led here no longer counts. */
  public ActionPlan forgiving() {
    return new ActionPlan(work, true, changesNothing);
  }

  /**
   * Returns this plan, declaring that later actions will find files and tables as they are now,
   * apart from what the calls that it {@linkplain Surroundings#check checked} write. Their data can
   * then be checked before the workflow starts. An action that waits or branches must not say so.
   */
  public ActionPlan changingNothing() {
    return new ActionPlan(work, forgives, true);
  }

  /** Returns what runs. */
  public Test work() {
    return work;
  }

  /** Returns whether {@link #forgiving} was declared. */
  public boolean forgives() {
    return forgives;
  }

  /** Returns whether {@link #changingNothing} was declared. */
  public boolean changesNothing() {
    return changesNothing;
  }
}
