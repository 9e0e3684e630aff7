package dev.millrace.cli;

import dev.millrace.engine.Engine;
import dev.millrace.engine.plugin.PluginFolders;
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

  Engine engine() {
    return new Engine(folders());
  }

  /** Returns the bundled plugins and those of the given folders. */
  PluginFolders folders() {
    List<Path> all = new ArrayList<>(folders);
    Path bundled = Path.of(System.getProperty("millrace.home", ""), "plugins");
    if (Files.exists(bundled)) {
      all.add(bundled);
    }
    return new PluginFolders(all);
  }
}
