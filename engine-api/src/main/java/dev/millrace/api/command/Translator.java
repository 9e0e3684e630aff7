package dev.millrace.api.command;

import java.nio.file.Path;
import java.util.Set;

/** Translates other tools' files. */
public interface Translator {
  /** Returns the endings, without their dots, of other tools' files that plugins translate. */
  Set<String> foreignEndings();

  /**
   * Returns what {@code millrace convert} prints.
   *
   * @throws dev.millrace.api.Refusal with its problems
   */
  String convert(Path file);
}
