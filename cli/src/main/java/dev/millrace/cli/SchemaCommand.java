package dev.millrace.cli;

import dev.millrace.cli.reference.PipelineSchema;
import dev.millrace.engine.plugin.Listing;
import dev.millrace.engine.plugin.PluginFolders;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Print a JSON Schema for pipeline files, which gives completion in editors.")
final class SchemaCommand implements Callable<Integer> {
  @Mixin private PluginOptions plugins = new PluginOptions();

  @Override
  public Integer call() {
    try (PluginFolders folders = plugins.folders()) {
      Listing listing = folders.list();
      Main.OUT.print(PipelineSchema.forEditors(listing));
      PluginsCommand.printProblems(listing);
    }
    return Main.SUCCEEDED;
  }
}
