package dev.millrace.api.action;

import dev.millrace.api.Refusal;
import java.io.IOException;
import org.pf4j.ExtensionPoint;

/**
 * A kind of step in a workflow. An implementation is a public class with a public constructor that
 * takes no arguments, marked with {@link ActionType}. One instance serves every use, so it holds no
 * state.
 *
 * @param <S> a record that the engine fills from the action's {@code with} settings; see {@link
 *     dev.millrace.api.settings}
 */
public interface Action<S extends Record> extends ExtensionPoint {
  /**
   * Checks the settings and says what to do. It changes nothing. It is called before the workflow
   * starts, and again before each attempt, when the values of earlier actions are filled in.
   *
   * <p>The first time, such a value is a placeholder, and a refusal is then ignored.
   *
   * @throws Refusal if the settings cannot work
   */
  ActionPlan plan(S settings, ActionPlanning planning) throws IOException;
}
