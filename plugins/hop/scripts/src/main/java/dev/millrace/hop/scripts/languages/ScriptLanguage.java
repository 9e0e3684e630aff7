package dev.millrace.hop.scripts.languages;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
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
  Interpreter open();

  /** Scripts that share their variables. */
  interface Interpreter extends AutoCloseable {
    /** Sets a variable to a value of Java's. */
    void put(String name, @Nullable Object value);

    /** Returns a variable's value, or null if it has none. */
    @Nullable Object get(String name);

    /**
     * Returns what runs a script and gives its last value, or throws a {@link Failure}.
     *
     * @param name for messages, such as "the start script"
     */
    Supplier<@Nullable Object> compile(String script, String name);

    @Override
    void close();
  }
}
