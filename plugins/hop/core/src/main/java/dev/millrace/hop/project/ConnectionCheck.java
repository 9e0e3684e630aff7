package dev.millrace.hop.project;

import dev.millrace.hop.file.Unsupported;
import org.pf4j.ExtensionPoint;

/** Looks at a project's connections without connecting. The one for databases is {@code rdbms}. */
public interface ConnectionCheck extends ExtensionPoint {
  /**
   * Looks at one, ahead of the run.
   *
   * @param written its name, which may hold variables
   * @throws Unsupported if no run should start
   */
  void check(String written, Site site);
}
