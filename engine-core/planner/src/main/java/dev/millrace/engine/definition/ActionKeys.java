package dev.millrace.engine.definition;

import dev.millrace.api.Refusal;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.engine.yaml.Node;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of one action in a workflow file. */
public record ActionKeys(
    @Doc("The name that a plugin registered.") String type,
    @Doc("That plugin's settings.") @Nullable Node with,
    @Default("[]")
        @Doc(
            "In place of `type`: actions to start at once, each with its own routes. This one ends when they all have, and fails if any has failed.")
        List<String> parallel,
    @Default("0") @Doc("How many more times to try after a failure.") int retries,
    @Default("1s") @Doc("How long to wait before each retry.") Duration retryPause,
    @Doc("How long one attempt may take.") @Nullable Duration timeout,
    @Default("[]")
        @Doc("What runs next in place of the next action: an action, a list run in turn, or `end`.")
        List<String> onSuccess,
    @Default("[]") @Doc("What runs after a failure: an action, a list run in turn, or `end`.")
        List<String> onFailure,
    @Doc("Free text.") @Nullable Node description) {

  /** What a route names in place of an action, to run nothing more. */
  public static final String END = "end";

  /** The key that starts branches, and the type that is shown for such an action. */
  public static final String PARALLEL = "parallel";

  public ActionKeys {
    if (retries < 0) {
      throw new Refusal("retries", "retries cannot be negative");
    }
    if (timeout != null && timeout.isZero()) {
      throw new Refusal("timeout", "the timeout must be more than 0; leave it out for none");
    }
  }
}
