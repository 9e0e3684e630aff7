package dev.millrace.hop.workflows;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.Reach;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.hop.file.Unsupported;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How far a variable goes in each of Hop's scopes. */
public final class Scopes {
  /** When a pipeline sets it, whose parent is the workflow. */
  public static final Map<String, Reach> OF_TRANSFORM =
      Map.of(
          "PARENT_WORKFLOW",
          Reach.WORKFLOW,
          "GP_WORKFLOW",
          Reach.PARENT,
          "ROOT_WORKFLOW",
          Reach.ROOT,
          "JVM",
          Reach.ROOT,
          "",
          Reach.ROOT);

  /** When an action sets it. */
  public static final Map<String, Reach> OF_ACTION =
      Map.of(
          "CURRENT_WORKFLOW",
          Reach.WORKFLOW,
          "PARENT_WORKFLOW",
          Reach.PARENT,
          "ROOT_WORKFLOW",
          Reach.ROOT,
          "JVM",
          Reach.ROOT,
          "",
          Reach.ROOT);

  private Scopes() {}

  /** Returns the setting {@code reach}, or null for its default. */
  public static @Nullable Reach setting(Reach reach) {
    return reach == Reach.WORKFLOW ? null : reach;
  }

  /** Returns a variable's name, if a parameter can have it. */
  public static String checked(String name) {
    try {
      Argument.checkName(name);
      return name;
    } catch (Refusal odd) {
      throw new Unsupported(
          "the variable name " + Failure.quote(name), "use letters, digits and _ . -");
    }
  }
}
