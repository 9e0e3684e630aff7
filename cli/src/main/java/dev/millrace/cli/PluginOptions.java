package dev.millrace.cli;

import dev.millrace.engine.Engine;
import dev.millrace.engine.plugin.Catalog;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options of every command that uses plugins. */
final class PluginOptions {
  @Option(names = "--plugins", paramLabel = "DIR", description = "One more folder of plugin jars.")
  private List<Path> folders = new ArrayList<>();

  @Option(names = "--verbose", description = "Show stack traces and debugging messages.")
  boolean verbose;

  /** Returns an engine with the bundled plugins and those of the given folders. */
  Engine engine() {
    List<Path> all = new ArrayList<>(folders);
    Path bundled = Path.of(System.getProperty("millrace.home", ""), "plugins");
    if (Files.exists(bundled)) {
      all.add(bundled);
    }
    return new Engine(Catalog.ofFolders(all));
  }
}
