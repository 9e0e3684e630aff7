package dev.millrace.api;

import java.io.IOException;
import org.pf4j.ExtensionPoint;

/**
 * A kind of step in a pipeline. An implementation is a public class with a public constructor that
 * takes no arguments, marked with {@link TransformType}.
 *
 * <p>One instance serves every use of the type in every run, so it holds no state.
 *
 * @param <S> a record that the engine fills from the transform's {@code with} settings; see {@link
 *     dev.millrace.api.settings}
 */
public interface Transform<S extends Record> extends ExtensionPoint {
  /**
   * Settles the fields that the transform gives, and says how it runs. It is called before any row
   * moves, also by {@code check} and {@code explain}, so it may read files but never writes.
   *
   * @throws Refusal if the settings or the input fields cannot work
   */
  Plan plan(S settings, Planning planning) throws IOException;
}
