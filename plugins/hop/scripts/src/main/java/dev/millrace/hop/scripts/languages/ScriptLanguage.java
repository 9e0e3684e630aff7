package dev.millrace.hop.scripts.languages;

import dev.millrace.hop.scripts.loop.ScriptInterpreter;
import org.pf4j.ExtensionPoint;

/** A language of Hop's Script transform, under its name in lower case. */
public interface ScriptLanguage extends ExtensionPoint {
  /**
   * Reads a script, and runs none of it.
   *
   * @throws Refusal if it has a mistake, or uses what is not there
   */
  void check(String script);

  /** Returns new variables, for this thread. */
  ScriptInterpreter open();
}
