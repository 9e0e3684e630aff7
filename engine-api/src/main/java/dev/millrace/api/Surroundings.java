package dev.millrace.api;

import dev.millrace.api.call.Call;
import dev.millrace.api.call.Callee;
import dev.millrace.api.call.Handover;
import dev.millrace.api.file.Location;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.file.Storage;
import dev.millrace.api.settings.Argument;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a plugin can look up while it plans, beyond its own settings. */
public interface Surroundings {
  /** Returns the folder of the file that is being planned, where its relative paths start. */
  Path folder();

  /** Returns all the parameters as they are now, each {@linkplain Argument#inherited inherited}. */
  Map<String, Argument> inheritance();

  /**
   * Returns whether a parameter, of this file or of one that it runs, may hold a secret, going by
   * its name and by where its value goes. This works during the run too.
   */
  boolean isSecret(String parameter);

  /**
   * Returns the {@linkplain ExtensionOf extension} of a point that has a name, loading its plugin.
   *
   * @throws Refusal if there is one that cannot be used
   */
  <T> Optional<T> extension(Class<T> point, String name);

  /**
   * Returns the storage that holds a location, loading its plugin. It works during the run too. For
   * a location in an archive, it can only be read. To read or write rows, use {@link
   * Planning#reads} and {@link Planning#writes}.
   *
   * @throws Refusal if no plugin has the address's scheme
   */
  Storage storage(Location location);

  /** Returns a new temporary file, for data that does not fit in memory. Close it. */
  SpillFile spillFile() throws IOException;

  /** Returns the names of a point's extensions. It loads none. */
  Set<String> extensionNames(Class<?> point);

  /**
   * Returns a connection that the user has named under {@code connections}, bound to a record of
   * settings.
   *
   * @throws Refusal if there is none, or its settings do not fit
   */
  <R extends Record> R connection(String name, Class<R> settings);

  /**
   * Returns the named connection that covers an address: the one whose {@code url} is the longest
   * start of it that ends at a {@code /} or a {@code ?}.
   *
   * @throws Refusal if its settings do not fit
   */
  <R extends Record> Optional<R> connectionFor(Location address, Class<R> settings);

  /**
   * Says that the plugin is about to look at something outside, such as a table. What it then
   * refuses may be a fault of the data rather than of the file, which a workflow's handlers should
   * hear of.
   *
   * @throws Absence in a check, if an earlier action may change what it would see
   */
  void inspecting();

  /**
   * Says that the plugin is about to connect to a server by itself, and not through {@link
   * #storage}. In a run it does nothing.
   *
   * @param server its address, with no secret
   * @throws Absence in an editor's check, until the user has allowed that server
   */
  default void connecting(String server) {}

  /**
   * Reads a pipeline or workflow file, in order to run it. Unlike the other methods, this works
   * during the run too, for a file that a row names.
   *
   * @throws Refusal if it cannot be read, runs itself, or is nested too deeply
   */
  Callee callee(Location file);

  /**
   * Checks a call that the plugin will make, as far as can be done now. The callee's own mistakes
   * are reported at its lines. For a value that only the run can tell, give {@link
   * Argument#UNKNOWN}.
   *
   * @return the outline of what the call hands on: the names of values, and rows with only fields
   * @throws Refusal if the arguments or the rows do not fit the callee
   */
  Handover check(Call call);
}
