package dev.millrace.engine.file;

import dev.millrace.api.file.OutputFolder;

/** A folder in which a transform names its files as it runs. */
public interface Folder extends OutputFolder {
  /** Returns the name to use in messages. */
  String name();

  /** Returns whether a file is one that {@link #file} gave. */
  boolean holds(Destination file);
}
