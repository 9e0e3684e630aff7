package dev.millrace.hop.transform;

import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Site;
import org.pf4j.ExtensionPoint;

/**
 * Translates one type of Hop transform. It is registered with {@link dev.millrace.api.ExtensionOf},
 * under Hop's name for the type in lower case, and holds no state.
 */
public interface TransformTranslator extends ExtensionPoint {
  /**
   * Reads every option; one that has not been read by the time that this returns is refused. This
   * runs before a workflow starts, so it looks at no data, and variables may not have their values
   * yet.
   *
   * @throws Unsupported for what has no translation
   */
  Recipe read(Options options, Traits traits);

  /** Adds the native transforms, once fields and variables are known. It reads no more options. */
  @FunctionalInterface
  interface Recipe {
    /**
     * Runs once, or once for each copy where Hop's copies do not share their rows.
     *
     * @throws Refusal if the transform cannot work, as when it names a field that is not there
     */
    void build(Flow flow);

    /**
     * Follows {@link TransformTranslator#read} at once, and checks what needs another of the
     * project's files. It may still add to the traits.
     */
    default void check(Site site) {}
  }
}
