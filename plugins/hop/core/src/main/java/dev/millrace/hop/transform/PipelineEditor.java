package dev.millrace.hop.transform;

import dev.millrace.hop.project.Site;
import org.pf4j.ExtensionPoint;

/**
 * Changes a pipeline before it is translated, as a unit test does. It is registered with {@link
 * dev.millrace.api.ExtensionOf}, and used when a caller gives the argument {@code hop.NAME}.
 */
public interface PipelineEditor extends ExtensionPoint {
  /** Takes that argument's value. */
  void edit(HopPipeline pipeline, String argument, Site site);
}
