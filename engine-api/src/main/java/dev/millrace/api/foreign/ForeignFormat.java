package dev.millrace.api.foreign;

import java.io.IOException;
import java.nio.file.Path;
import org.pf4j.ExtensionPoint;

/**
 * A kind of file. It is registered with {@link dev.millrace.api.ExtensionOf}, under the ending of
 * such files' names, without the dot.
 */
public interface ForeignFormat extends ExtensionPoint {
  /**
   * Reads a file.
   *
   * @throws Untranslatable if it is not of this kind
   */
  ForeignFile read(Path file) throws IOException;
}
