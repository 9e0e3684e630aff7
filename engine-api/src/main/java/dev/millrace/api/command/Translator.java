package dev.millrace.api.command;

import java.util.List;
import java.util.Set;

/** Translates other tools' files. */
public interface Translator {
  /** Returns the endings, without their dots, of other tools' files that plugins translate. */
  Set<String> foreignEndings();

  /** Translates one, as far as that can be done. It refuses nothing. */
  Result translate(Subject subject);

  /**
   * A file as YAML.
   *
   * @param yaml what {@code millrace convert} prints; if there are problems, only the steps and
   *     hops to draw
   * @param problems why it cannot be translated
   */
  record Result(String yaml, List<String> problems) {}
}
