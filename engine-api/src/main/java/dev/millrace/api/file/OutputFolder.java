package dev.millrace.api.file;

import dev.millrace.api.Planning;
import dev.millrace.api.run.Context;
import dev.millrace.api.run.Failure;

/** A folder whose files are named during the run, from {@link Planning#writesIn}. */
public interface OutputFolder {
  /**
   * Claims a file in the folder or below it, for {@link Context#create}.
   *
   * @param name a relative path
   * @throws Failure if the name, or a link on the way, leads outside the folder; if the file cannot
   *     be written; or if it has been claimed already
   */
  OutputFile file(String name);
}
