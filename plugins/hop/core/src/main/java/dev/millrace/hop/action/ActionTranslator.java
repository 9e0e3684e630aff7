package dev.millrace.hop.action;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.pf4j.ExtensionPoint;

/**
 * Translates one type of Hop action. It is registered with {@link dev.millrace.api.ExtensionOf},
 * under Hop's name for the type in lower case, and holds no state.
 */
public interface ActionTranslator extends ExtensionPoint {
  /**
   * Reads every option, and returns the native actions to run in turn. The first that fails, or
   * whose test is false, makes Hop's result false. An option that has not been read is then
   * refused.
   *
   * <p>A variable may be set while the workflow runs, so keep each {@linkplain Variables#live live}
   * where that can be done; a workflow that sets one that is fixed is refused.
   *
   * @throws Unsupported for what has no translation
   */
  List<NativeAction> translate(Options options, Site site);

  /**
   * Returns a name for a parameter that passes between the steps of one action. No other action has
   * it, since parallel branches may not set the same.
   */
  static String ownParameter(String purpose, Options action) {
    return "HOP_" + purpose + "_" + action.line();
  }

  /**
   * One native action.
   *
   * @param with its settings, whose text is literal unless it is {@link Live}
   * @param sets the variables of the user's that it may set
   */
  record NativeAction(String type, Map<String, ?> with, Set<String> sets) {
    /** Makes one that sets none. */
    public NativeAction(String type, Map<String, ?> with) {
      this(type, with, Set.of());
    }
  }
}
