package dev.millrace.hop.scripts.loop;

import dev.millrace.api.run.Failure;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Scripts that share their variables, on one thread. */
public interface ScriptInterpreter extends AutoCloseable {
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
