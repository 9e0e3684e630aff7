package dev.millrace.api.file;

import dev.millrace.api.Planning;
import dev.millrace.api.run.Context;
import java.util.Optional;

/** A file or stream to write, from {@link Planning#writes}. {@link Context#create} opens it. */
public interface OutputFile {
  /** Returns the name to use in messages. */
  String name();

  /** Returns the file that is there now, if there is one. */
  Optional<InputFile> existing();
}
