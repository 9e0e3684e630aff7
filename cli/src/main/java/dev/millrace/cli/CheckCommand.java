package dev.millrace.cli;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Options;
import dev.millrace.engine.plan.Place;
import dev.millrace.engine.plugin.PluginFolders;
import dev.millrace.engine.yaml.RefusedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Report every problem that would keep a pipeline or workflow from running.")
final class CheckCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "Pipeline or workflow files, or the folder of a Hop project.")
  private List<Path> files = new ArrayList<>();

  @Mixin private PipelineOptions pipeline = new PipelineOptions();
  @Mixin private EngineOptions engines = new EngineOptions();
  @Mixin private PluginOptions plugins = new PluginOptions();

  @Override
  public Integer call() {
    int status = Main.SUCCEEDED;
    try (PluginFolders folders = plugins.folders();
        EngineOptions.Spark spark = engines.spark(plugins, folders)) {
      Options options = engines.pick(pipeline.options(), spark);
      Engine engine = new Engine(folders);
      for (Path file : files) {
        try {
          if (!Files.isDirectory(file)) {
            engine.check(file, options).forEach(System.err::println);
            System.err.println(
                file
                    + ": no problems"
                    + options
                        .environmentInForce()
                        .map(name -> " in the environment " + name)
                        .orElse(""));
          } else if (engines.isSpark()) {
            throw new RefusedException(
                new Place(file.toString(), 0),
                "what Spark would refuse shows only in a file's plan; name the files one by one");
          } else if (!new ForeignProject(
                  file, engine, pipeline.options().lookOnlyAt(server -> false))
              .check()) {
            status = Main.REFUSED;
          }
        } catch (RefusedException e) {
          System.err.println(e.getMessage());
          status = Main.REFUSED;
        }
      }
    }
    return status;
  }
}
